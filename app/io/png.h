// Writes pictures as PNG.
#pragma once

#include "core/files.h"
#include "core/pixels.h"

namespace spindrift {

enum class PngEffort { quick, small };

std::string encode_png(const Image& image, PngEffort effort);
void write_png(const Path& path, const Image& image);

}  // namespace spindrift
