// What the terrain and the clouds share: a flying camera, the sun and the air.
#pragma once

#include <optional>

#include "views/camera.h"
#include "views/canvas.h"
#include "views/probe.h"

namespace spindrift {

void move(Outdoors& outdoors, const Gesture& gesture);

// Runs a shader that casts a ray for each pixel, as shaders/outdoors.glsl sets out.
class RayPass {
 public:
  explicit RayPass(std::string_view shader) : program_{gl::embedded_stage(shader)} {}

  [[nodiscard]] const gl::Program& program() const { return program_; }
  // How far a thing of height 1 must be to fill the picture's height.
  static constexpr double usual_focal_length = 1.25;

  void draw(const Outdoors& outdoors, Probe& probe, const Canvas& canvas,
            double focal_length = usual_focal_length);

 private:
  gl::Program program_;
  std::optional<Canvas> smaller_;
};

}  // namespace spindrift
