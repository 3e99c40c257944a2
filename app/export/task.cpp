#include "export/task.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"

namespace spindrift {

void report_progress(const Progress& progress, double done, const Path& path) {
  if (!progress(done)) {
    throw Error("the export was cancelled; {} is as it was", printable(path.string()));
  }
}

void require_extension(const Path& path, std::span<const std::string_view> allowed) {
  if (std::ranges::count(allowed, extension_of(path)) == 0) {
    throw InputError("cannot export to {}; its name must end in one of {}",
                     printable(path.string()), join(allowed, ", "));
  }
}

void require_space(const Path& path, std::uint64_t bytes) {
  require_writable(path);
  std::error_code unknown;
  const auto room = std::filesystem::space(std::filesystem::absolute(path).parent_path(), unknown);
  if (!unknown && bytes > room.available) {
    throw InputError("cannot write {}: it needs {} MiB, and the disk has {} MiB free",
                     printable(path.string()), bytes >> 20, room.available >> 20);
  }
}

}  // namespace spindrift
