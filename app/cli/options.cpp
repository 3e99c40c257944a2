#include "cli/options.h"

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "io/formats.h"
#include "io/task.h"
#include "language/read_kernel.h"
#include "params/typed.h"
#include "simulations/catalog.h"
#include "simulations/user/examples.h"
#include "timing/recorder.h"
#include "views/canvas.h"

namespace spindrift::cli {

void check_output(const Options::Text& path, std::string_view extension) {
  if (!path) return;
  require_one_file(*path);
  require_writable(*path);
  if (extension_of(*path) != extension) {
    throw InputError("cannot write {}: its name must end in {}", printable(*path), extension);
  }
  if (lowercase(*path).ends_with(".meta.json")) {
    throw InputError("cannot write {}: that name is for a recording's metadata", printable(*path));
  }
}

std::shared_ptr<const KernelFile> Options::kernel_file() const {
  if (kernel && !kernel_file_)
    kernel_file_ =
        example_at(*kernel) != nullptr ? example_at(*kernel)->kernel() : read_kernel(*kernel);
  return kernel_file_;
}

void Options::take_kernel_from_scenes() {
  const auto is_kernel = [](const std::string& name) {
    return Formats<KernelFormat>::find(name) != nullptr || example_at(name) != nullptr;
  };
  if (kernel) return;
  if (scene && is_kernel(*scene)) kernel = std::exchange(scene, std::nullopt);
  if (scenes.size() == 1 && is_kernel(scenes.front())) kernel = std::exchange(scenes, {}).front();
}

std::string Options::scene_name(std::string_view otherwise) const {
  if (scene) return *scene;
  if (!kernel && otherwise.empty()) throw InputError("SCENE is required, or a kernel");
  return kernel ? preset_for(*kernel_file()).name : std::string(otherwise);
}

Settings Options::load(std::string_view name) const {
  const DataFormat* data = Formats<DataFormat>::find(name);
  Settings settings = data != nullptr ? data->scene_of(name) : load_scene(name);
  if (no_kernel) settings.kernel() = {};
  if (kernel) settings.attach(kernel_file());
  if (kernel && find_preset(name) == &preset_for(*kernel_file()))
    settings = scene_for(kernel_file()).settings;
  for (const std::string& assignment : assignments) settings.assign(assignment);
  if (record) type_of(settings).require_other_file(settings, *record);
  return settings;
}

Settings Options::load_whole(std::string_view name) const {
  Settings settings = load(name);
  if (settings.kernel().is_missing()) {
    throw InputError("{} was saved with {}; run it with --kernel FILE, or without by --no-kernel",
                     printable(name), settings.kernel().missing_name());
  }
  return settings;
}

Reduction Options::smallest_preset() const {
  Reduction reduction = Reduction::smallest();
  for (const std::string& assignment : assignments)
    reduction.exempt.insert(lowercase(trim(sides_of(assignment).first)));
  return reduction;
}

void Options::require_separate_files() const {
  std::vector<Path> taken(captures.begin(), captures.end());
  for (const std::string& capture : captures) taken.push_back(metadata_path(capture));
  taken.insert(taken.end(), scenes.begin(), scenes.end());
  for (const Text& input : {scene, kernel}) {
    if (input) taken.emplace_back(*input);
  }
  const Text metadata =
      record.transform([](const Path& path) { return metadata_path(path).string(); });
  for (const Text& written : {record, metadata, screenshot, output, html, json_file, trace}) {
    if (!written) continue;
    for (const Path& other : taken) {
      if (!is_same_file(*written, other)) continue;
      throw InputError("cannot write {}: this command also uses that file, as {}",
                       printable(*written), printable(other.string()));
    }
    taken.emplace_back(*written);
  }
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
