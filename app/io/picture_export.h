// Writes the floats that a shader gives for one frame.
#pragma once

#include "io/task.h"
#include "simulations/simulation.h"

namespace spindrift {

// Red, green, blue and alpha, with the top row first.
struct FloatPicture {
  // As the simulation is now. `size` is what it was given.
  static FloatPicture of(Simulation& simulation, Backend& backend, glm::ivec2 size);

  glm::ivec2 size;
  std::vector<glm::vec4> colours;
};

void write_npy_picture(const Path& path, const FloatPicture& picture);
void write_exr_picture(const Path& path, const FloatPicture& picture);
// As it is shown: in 8 bits, and without alpha.
void write_png_picture(const Path& path, const FloatPicture& picture);

}  // namespace spindrift
