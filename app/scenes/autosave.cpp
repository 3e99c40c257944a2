#include "scenes/autosave.h"

#include <charconv>

#include "core/format.h"
#include "core/system.h"
#include "params/scene_file.h"

namespace spindrift {
namespace {

constexpr std::string_view prefix = "autosave-";

}  // namespace

Autosave::Autosave() {
  const Path folder = state_folder();
  if (!folder.empty()) path_ = folder / formatted("{}{}.toml", prefix, process_id());
}

Autosave::~Autosave() {
  std::error_code ignored;
  if (std::uncaught_exceptions() == 0) std::filesystem::remove(path_, ignored);
}

bool Autosave::save(const Settings& settings) const noexcept try {
  if (!path_.empty()) write_file(path_, format_scene(settings));
  return !path_.empty();
} catch (const std::exception&) {
  return false;  // The disk is full or read-only.
}

std::vector<Path> Autosave::recover() {
  std::vector<Path> recovered;
  const Path folder = state_folder();
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with(prefix)) continue;
    int owner = 0;
    std::from_chars(name.data() + prefix.size(), name.data() + name.size(), owner);
    if (owner != process_id() && is_running(owner)) continue;
    const Path kept = claim_fresh_path(".toml", folder);
    std::filesystem::rename(entry.path(), kept, error);
    // Another program that is starting may have been first.
    if (error) {
      std::filesystem::remove(kept, error);
    } else {
      recovered.push_back(kept);
    }
  }
  return recovered;
}

}  // namespace spindrift
