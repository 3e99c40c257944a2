#include "lab/recent_files.h"

#include "core/error.h"
#include "core/system.h"
#include "core/text.h"

namespace spindrift {
namespace {

// A path on each line.
Path recent_list() { return state_folder() / "recent.txt"; }

std::vector<Path> listed_files() try {
  std::vector<Path> files;
  if (state_folder().empty()) return files;
  const std::string text = read_file(recent_list(), 1 << 20);
  for (const std::string_view line : split(text, '\n')) {
    if (files.size() < most_recent_files && Path(line).is_absolute()) files.emplace_back(line);
  }
  return files;
} catch (const std::exception&) {
  return {};
}

}  // namespace

std::vector<Path> recent_files() {
  std::vector<Path> files = listed_files();
  std::erase_if(files, [](const Path& file) { return !is_there(file); });
  return files;
}

void add_recent_file(const Path& path) try {
  const Path newest = std::filesystem::absolute(path);
  if (state_folder().empty() || newest.string().contains('\n')) return;
  std::string text = newest.string() + '\n';
  for (const Path& file : listed_files()) {
    if (!is_same_file(file, newest)) text += file.string() + '\n';
  }
  write_file(recent_list(), text);
} catch (const Error&) {
  return;  // The disk is full or read-only.
}

}  // namespace spindrift
