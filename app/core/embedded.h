// The kernels, shaders and assets that are compiled into the program.
#pragma once

#include <span>
#include <string_view>

namespace spindrift {

struct EmbeddedFile {
  std::string_view path;
  std::string_view contents;
};

// Kernels go by their path below kernels/, the rest by their path in the repository.
std::span<const EmbeddedFile> embedded_files();

std::string_view embedded(std::string_view path,
                          std::span<const EmbeddedFile> files = embedded_files());

}  // namespace spindrift
