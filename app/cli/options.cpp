#include "cli/options.h"

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "render/canvas.h"
#include "scenes/catalog.h"

namespace spindrift::cli {

// An option is read just as a parameter is, so the two accept the same and fail alike.
std::int64_t whole_number(std::string_view option, std::string_view text, std::int64_t min,
                          std::int64_t max) {
  const Parameter parameter{.key = std::string(option),
                            .type = Type::integer,
                            .range = {static_cast<double>(min), static_cast<double>(max)}};
  return static_cast<std::int64_t>(parameter.parse(text)[0]);
}

std::size_t choice(std::string_view option, const Options::Text& text, Choices choices) {
  const Parameter parameter{.key = std::string(option), .type = Type::choice, .choices = choices};
  return text ? static_cast<std::size_t>(parameter.parse(*text)[0]) : 0;
}

void check_output(const Options::Text& path, std::string_view extension) {
  if (!path) return;
  require_writable(*path);
  if (extension_of(*path) != extension) {
    throw InputError("cannot write {}: its name must end in {}", printable(*path), extension);
  }
  if (lowercase(*path).ends_with(".meta.json")) {
    throw InputError("cannot write {}: that name is for a recording's metadata", printable(*path));
  }
}

std::shared_ptr<const KernelFile> Options::kernel_file() const {
  return kernel ? KernelFile::read(*kernel) : nullptr;
}

Settings Options::load(std::string_view name) const {
  Settings settings = adjusted(load_scene(name));
  if (const std::string& missing = settings.kernel().saved_with; !kernel && !missing.empty()) {
    fmt::print(stderr, "{} was saved with the kernel {}, which runs only with --kernel\n",
               printable(name), printable(missing));
  }
  return settings;
}

Settings Options::load_lightened(std::string_view name) const {
  const Settings full = load_scene(name);
  return adjusted(type_of(full).lighten(full));
}

Settings Options::adjusted(Settings settings) const {
  settings.attach(kernel_file());
  for (const std::string& assignment : assignments) settings.assign(assignment);
  return settings;
}

std::optional<std::int64_t> Options::frame_count(std::int64_t least) const {
  if (!frames) return std::nullopt;
  return whole_number("--frames", *frames, least, 10'000'000'000);
}

std::optional<glm::ivec2> Options::picture_size() const {
  if (!size) return std::nullopt;
  const auto sides = NumberList{"--size", "WxH", 'x', 2, 2, 1, Canvas::longest_side}.parse(*size);
  return glm::ivec2(sides[0], sides[1]);
}

std::vector<std::int64_t> NumberList::parse(std::string_view text) const {
  const std::string lower = lowercase(text);
  std::vector<std::int64_t> numbers;
  try {
    for (const std::string_view part : split(lower, separator)) {
      numbers.push_back(whole_number(option, part, min, max));
    }
  } catch (const InputError&) {
    numbers.clear();
  }
  if (numbers.size() < fewest || numbers.size() > most) {
    throw InputError("{} cannot be '{}'; it takes {}, each from {} to {}", option, printable(text),
                     form, min, max);
  }
  return numbers;
}

BackendChoice::BackendChoice(const Options& options) {
  std::vector<std::string_view> names{"auto"};
  for (const BackendKind kind : backend_kinds) names.push_back(name_of(kind));
  if (const std::size_t index = choice("--backend", options.backend, names)) {
    kind_ = backend_kinds.at(index - 1);
  }
  constexpr std::array<std::string_view, 2> transfers{"auto", "copy"};
  options_.force_copy = choice("--transfer", options.transfer, transfers) == 1;
  if (options.device) options_.device = whole_number("--device", *options.device, 0, 255);
  if (options.threads) {
    options_.threads = static_cast<int>(whole_number("--threads", *options.threads, 1, 4096));
  }
}

BackendOptions BackendChoice::options_for(BackendKind kind) const {
  const bool has_devices = kind == BackendKind::cuda || kind == BackendKind::opencl;
  return (kind_ ? kind == *kind_ : has_devices) ? options_ : options_without_device();
}

BackendOptions BackendChoice::options_without_device() const {
  BackendOptions options = options_;
  options.device.reset();
  return options;
}

std::unique_ptr<gl::Context> BackendChoice::open_headless() const {
  return gl::open_headless(options_for(BackendKind::gl).device.value_or(0));
}

std::unique_ptr<gl::Context> BackendChoice::try_headless() const {
  try {
    return open_headless();
  } catch (const InputError&) {
    throw;
  } catch (const Error&) {
    return nullptr;
  }
}

std::unique_ptr<Backend> BackendChoice::open() const {
  if (!kind_) return open_best_backend(options_);
  try {
    return open_backend(*kind_, options_);
  } catch (const InputError&) {
    throw;
  } catch (const Error& error) {
    throw Error("{} is unavailable: {}; `spindrift backends` lists those that run", name_of(*kind_),
                error.what());
  }
}

}  // namespace spindrift::cli
