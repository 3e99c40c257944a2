// NumPy's .npy format, version 1.0.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace spindrift {

// What goes before little-endian float32 data in C order.
std::string npy_header(std::span<const std::uint32_t> shape);

}  // namespace spindrift
