// What the terrain and the clouds share: a flying camera, the sun and the air.
#pragma once

#include <optional>

#include "render/camera.h"
#include "render/canvas.h"
#include "render/probe.h"

namespace spindrift {

// Lengths are in heights of the scene: of a value of 1 in a terrain, or of the layer of cloud.
struct Outdoors {
  double sun_azimuth = 70;
  double sun_elevation = 24;
  double haze = 0.3;
  double exposure = 0;

  double heading = 0;
  double pitch = -14;
  double altitude = 0.9;
  double speed = 0.15;
  double detail = 1;

  void describe(Binder& binder);
  void move(const Gesture& gesture);
  // Along the grid's columns and rows. North is towards the first row.
  [[nodiscard]] glm::dvec2 velocity() const;
  [[nodiscard]] glm::dvec2 forward() const;
};

// Runs a shader that casts a ray for each pixel, as shaders/outdoors.glsl sets out.
class RayPass {
 public:
  explicit RayPass(std::string_view shader) : program_{gl::embedded_stage(shader)} {}

  [[nodiscard]] const gl::Program& program() const { return program_; }
  void draw(const Outdoors& outdoors, Probe& probe, const Canvas& canvas);

 private:
  gl::Program program_;
  std::optional<Canvas> smaller_;
};

}  // namespace spindrift
