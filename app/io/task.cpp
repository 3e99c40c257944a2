#include "io/task.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"

namespace spindrift {

void report_progress(const Progress& progress, double done, const Path& path) {
  if (!progress(done)) {
    throw Error("the export was cancelled; {} is as it was", printable(path.string()));
  }
}

std::optional<Numbering> numbering_in(const Path& path) {
  const std::string name = path.filename().string();
  std::optional<Numbering> found;
  for (std::size_t first = name.find('#'), end = 0; first != std::string::npos;
       first = name.find('#', end)) {
    end = std::min(name.find_first_not_of('#', first), name.size());
    const bool lone = end - first == 1;
    const bool before_digit = name[end] >= '0' && name[end] <= '9';
    if (!lone || (!before_digit && (!found || found->length == 1))) found = {first, end - first};
  }
  return found;
}

void require_one_file(const Path& path) {
  if (numbering_in(path).value_or(Numbering{}).length < 2) return;
  throw InputError("cannot write {}: ## stands for a frame's number, and this writes one file",
                   printable(path.string()));
}

std::string list_of(std::span<const std::string_view> extensions) {
  std::vector<std::string_view> distinct;
  for (const std::string_view each : extensions) {
    if (!std::ranges::contains(distinct, each)) distinct.push_back(each);
  }
  return join(distinct, ", ");
}

void require_extension(const Path& path, std::span<const std::string_view> allowed) {
  require_one_file(path);
  if (!std::ranges::contains(allowed, extension_of(path))) {
    throw InputError("cannot export to {}; its name must end in one of {}",
                     printable(path.string()), list_of(allowed));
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
