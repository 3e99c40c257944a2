#include "simulations/noise/heightmap.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/npy.h"
#include "core/text.h"
#include "simulations/picture_file.h"

namespace spindrift {
namespace {

float value_of(std::uint16_t level) { return static_cast<float>(level) / 32767.5F - 1; }

void require_size(const BinaryFile& file, std::uint64_t samples) {
  if (samples == 0) file.fail("it has no samples");
  if (samples > Heightmap::most_samples) file.fail("it has over 8193 by 8193 samples, the limit");
}

Heightmap read_raw(const Path& path, bool bottom_row_first) {
  BinaryFile file(path);
  require_size(file, file.size() / 2);
  const auto side = static_cast<std::uint32_t>(std::lround(std::sqrt(file.size() / 2)));
  if (std::uint64_t{2} * side * side != file.size())
    file.fail("it is not a square of 16-bit samples, so its width is unknown");
  Heightmap read{{side, side}, std::vector<float>(std::size_t{side} * side)};
  for (std::size_t row = 0; row < side; ++row) {
    for (float& value :
         std::span(read.values).subspan(side * (bottom_row_first ? side - 1 - row : row), side))
      value = value_of(file.next<std::uint16_t>());
  }
  return read;
}

Heightmap read_array(const Path& path) {
  NpyMatrix file(path, "(H, W)");
  require_size(file, std::min<std::uint64_t>(file.rows(), 1U << 30) *
                         std::min<std::uint64_t>(file.columns(), 1U << 30));
  file.require_whole();
  Heightmap read{{file.columns(), file.rows()}, std::vector<float>(file.rows() * file.columns())};
  file.read([&](std::size_t row, std::size_t column, double value) {
    if (!(std::abs(value) <= 1e6))
      file.fail(formatted("row {} has {}, which is not from -1e6 to 1e6", row, value));
    read.values[row * read.size.x + column] = static_cast<float>(value);
  });
  return read;
}

}  // namespace

Heightmap read_heightmap(const Path& path) {
  const std::string extension = extension_of(path);
  if (extension == ".r16" || extension == ".raw") return read_raw(path, extension == ".raw");
  if (extension == ".npy") return read_array(path);
  // What is transparent counts as black.
  const PictureFile picture = read_picture_file(path, 2, Heightmap::most_samples);
  Heightmap read{picture.size,
                 std::vector<float>(std::size_t{1} * picture.size.x * picture.size.y)};
  for (const std::uint16_t* level = picture.levels.get(); float& value : read.values) {
    value = value_of(static_cast<std::uint16_t>(std::uint32_t{level[0]} * level[1] / 65535));
    level += 2;
  }
  return read;
}

}  // namespace spindrift
