#include "export/png.h"

#include <png.h>

#include "core/error.h"

namespace spindrift {

void write_png(const Path& path, const Image& image) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = image.size.x;
  png.height = image.size.y;
  png.format = PNG_FORMAT_RGB;

  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  const int bottom_up = -3 * image.size.x;
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.rgb.data(), bottom_up,
                                nullptr) == 0) {
    throw Error("cannot encode {}: {}", path.string(), png.message);
  }
  write_file(path, std::string_view(bytes).substr(0, size));
}

}  // namespace spindrift
