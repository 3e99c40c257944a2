#include "core/embedded.h"

#include <algorithm>

#include "core/error.h"

namespace spindrift {

std::string_view embedded(std::string_view path, std::span<const EmbeddedFile> files) {
  const auto file = std::ranges::find(files, path, &EmbeddedFile::path);
  if (file == files.end()) throw Error("{} is not part of this build", path);
  return file->contents;
}

}  // namespace spindrift
