#include "io/picture_export.h"

#include <algorithm>
#include <ranges>

#include "io/png.h"
#include "io/writers.h"

namespace spindrift {
namespace {

void write_rows(const Path& path, const FloatPicture& picture, decltype(&npy_writer) open) {
  PendingFile file(path);
  const glm::uvec2 size = picture.size;
  const std::unique_ptr<RowWriter> writer =
      open(file, {.size = {size.x, size.y}, .is_colour = true});
  writer->write(std::as_bytes(std::span(picture.colours)));
  writer->finish();
  file.commit();
}

}  // namespace

FloatPicture FloatPicture::of(Simulation& simulation, Backend& backend, glm::ivec2 size) {
  const auto colours = backend.allocate(sizeof(glm::vec4) * size.x * size.y);
  simulation.step({}, {Target::Form::colours, std::array{colours.get()}});
  FloatPicture picture{size, read_all<glm::vec4>(backend, *colours)};
  std::ranges::reverse(picture.colours);
  for (const auto row : picture.colours | std::views::chunk(size.x)) std::ranges::reverse(row);
  return picture;
}

void write_npy_picture(const Path& path, const FloatPicture& picture) {
  write_rows(path, picture, npy_writer);
}

void write_exr_picture(const Path& path, const FloatPicture& picture) {
  write_rows(path, picture, exr_writer);
}

void write_png_picture(const Path& path, const FloatPicture& picture) {
  Image image{picture.size, {}};
  for (const auto row : picture.colours | std::views::chunk(picture.size.x) | std::views::reverse) {
    for (const glm::vec4 colour : row) {
      const glm::u8vec3 bytes = glm::round(glm::clamp(glm::vec3(colour), 0.0F, 1.0F) * 255.0F);
      image.bytes.insert(image.bytes.end(), {bytes.r, bytes.g, bytes.b});
    }
  }
  write_png(path, image);
}

}  // namespace spindrift
