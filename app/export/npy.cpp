#include "export/npy.h"

#include <fmt/format.h>

#include <bit>

namespace spindrift {

static_assert(std::endian::native == std::endian::little, "samples are written as they are held");

std::string npy_header(std::span<const std::uint32_t> shape) {
  constexpr std::string_view magic("\x93NUMPY\x01\x00", 8);
  constexpr std::size_t alignment = 64;
  std::string fields = fmt::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({},), }}",
                                   fmt::join(shape, ", "));
  const std::size_t unpadded = magic.size() + 2 + fields.size() + 1;
  fields.append((alignment - unpadded % alignment) % alignment, ' ') += '\n';
  return std::string(magic) + static_cast<char>(fields.size() & 255) +
         static_cast<char>(fields.size() >> 8) + fields;
}

}  // namespace spindrift
