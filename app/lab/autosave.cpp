#include "lab/autosave.h"

#include <algorithm>

#include "core/format.h"
#include "core/system.h"
#include "params/scene_file.h"

namespace spindrift {
namespace {

constexpr std::string_view prefix = "autosave-";

Path in_state_folder(std::string_view name) {
  const Path folder = state_folder();
  return folder.empty() ? folder : folder / name;
}

bool try_to_save(const Path& path, const Settings& settings) noexcept try {
  if (!path.empty()) write_file(path, format_scene(settings));
  return !path.empty();
} catch (const std::exception&) {
  return false;  // The disk is full or read-only.
}

}  // namespace

Autosave::Autosave(std::string_view name)
    : path_(in_state_folder(formatted("{}{}-{}.toml", prefix, process_id(), name))) {}

Autosave::~Autosave() {
  std::error_code ignored;
  if (std::uncaught_exceptions() == 0) std::filesystem::remove(path_, ignored);
}

bool Autosave::save(const Settings& settings) const noexcept {
  return try_to_save(path_, settings);
}

std::vector<Path> Autosave::recover() {
  const Path folder = state_folder();
  std::error_code error;
  std::vector<Path> left = left_by_ended_processes(folder, prefix, OwnId::stale);
  std::ranges::sort(left, {}, [&](const Path& path) { return last_write_time(path, error); });

  std::vector<Path> recovered;
  for (const Path& path : left) {
    const Path kept = claim_fresh_path(".toml", folder);
    std::filesystem::rename(path, kept, error);
    // Another program that is starting may have been first.
    if (error) {
      std::filesystem::remove(kept, error);
    } else {
      recovered.push_back(kept);
    }
  }
  return recovered;
}

Path last_scene_path() { return in_state_folder("last.toml"); }

void keep_as_last_scene(const Settings& settings) { try_to_save(last_scene_path(), settings); }

}  // namespace spindrift
