// Draws a square grid of samples from above, coloured by a palette.
#pragma once

#include "simulations/looks.h"
#include "views/canvas.h"
#include "views/probe.h"

namespace spindrift {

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
