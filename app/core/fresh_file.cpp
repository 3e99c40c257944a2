#include "core/fresh_file.h"

#include <cerrno>

namespace spindrift {

Path claim_fresh_path(std::string_view extension, const Path& folder) {
  while (true) {
    Path path = fresh_path(extension, folder);
    const std::unique_ptr<std::FILE, CloseFile> file(std::fopen(path.c_str(), "wx"));
    if (file || errno != EEXIST) return path;
  }
}

}  // namespace spindrift
