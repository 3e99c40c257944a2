#include "views/map.h"

namespace spindrift {

void Map::configure(const MapLook& look, std::uint32_t resolution, double frequency) {
  const PaletteTable colours = palette_table(look.palette);
  palette_.bind_sampler(0);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, colours.size(), 1, GL_RGBA, GL_UNSIGNED_BYTE,
                  colours.data());
  program_.set("resolution", static_cast<int>(resolution));
  program_.set("contrast", look.contrast);
  program_.set("relief", look.relief / frequency);
  program_.set("contours", static_cast<double>(look.contours));
}

void Map::draw(const gl::Buffer& samples, std::uint32_t slice, Probe& probe,
               const Canvas& canvas) const {
  program_.set("slice", static_cast<int>(slice));
  samples.bind_storage(0);
  palette_.bind_sampler(0);
  probe.begin(program_, canvas.size());
  fill_image(program_, canvas.picture());
}

}  // namespace spindrift
