#include "cli/options.h"

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "params/typed.h"
#include "render/canvas.h"
#include "scenes/catalog.h"

namespace spindrift::cli {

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
  if (kernel && !kernel_file_) kernel_file_ = KernelFile::read(*kernel);
  return kernel_file_;
}

Settings Options::load(std::string_view name) const {
  Settings settings = adjusted(load_scene(name));
  if (const std::string& missing = settings.kernel().saved_with; !kernel && !missing.empty()) {
    print_message("{} was saved with the kernel {}, which runs only with --kernel\n",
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

}  // namespace spindrift::cli
