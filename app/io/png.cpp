#include "io/png.h"

#include <png.h>

#include "core/error.h"

namespace spindrift {

std::string encode_png(const Image& image, PngEffort effort) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = image.size.x;
  png.height = image.size.y;
  png.format = image.format == PixelFormat::rgba8 ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB;
  png.flags = effort == PngEffort::quick ? PNG_IMAGE_FLAG_FAST : 0;

  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  const int bottom_up = -static_cast<int>(bytes_a_pixel(image.format)) * image.size.x;
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.bytes.data(), bottom_up,
                                nullptr) == 0) {
    throw Error("cannot encode a PNG: {}", png.message);
  }
  bytes.resize(size);
  return bytes;
}

void write_png(const Path& path, const Image& image) {
  write_file(path, encode_png(image, PngEffort::small));
}

}  // namespace spindrift
