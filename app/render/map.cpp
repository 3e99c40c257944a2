#include "render/map.h"

namespace spindrift {

void MapLook::describe(Binder& binder) {
  binder.choice({"palette", "Palette", "The colours from low values to high."}, palette,
                palette_names());
  binder.number({"contrast", "Contrast", "At 1 the palette spans -1 to 1; at 2, half of that."},
                contrast, {0.25, 16, Scale::logarithmic});
  binder.number({"relief", "Relief", "Lights the picture as if its values were heights."}, relief,
                {0, 1});
  binder.number({"contours", "Contours", "How many contour lines lie between -1 and 1."}, contours,
                {0, 100});
}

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
