// Draws a square grid of samples from above, coloured by a palette.
#pragma once

#include "params/palette.h"
#include "params/schema.h"
#include "render/canvas.h"
#include "render/probe.h"

namespace spindrift {

struct MapLook {
  Palette palette = palette_named("tide");
  double contrast = 2;
  double relief = 0;
  int contours = 0;

  void describe(Binder& binder);
};

class Map {
 public:
  // `frequency` is the noise's, which keeps the relief the same while zooming.
  void configure(const MapLook& look, std::uint32_t resolution, double frequency);
  void draw(const gl::Buffer& samples, std::uint32_t slice, Probe& probe,
            const Canvas& canvas) const;

 private:
  gl::Program program_{gl::embedded_stage("shaders/map.comp")};
  gl::Texture palette_{{std::tuple_size_v<PaletteTable>, 1}, GL_RGBA8};
};

}  // namespace spindrift
