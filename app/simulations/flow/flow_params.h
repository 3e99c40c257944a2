// What defines a flow of particles.
#pragma once

#include <cstdint>

#include "params/palette.h"
#include "params/schema.h"
#include "simulations/particles/sphere.h"

namespace spindrift {

enum class Drawing { splats, points };
enum class EmitterShape { box, sphere, ring, plane, point, logo };
enum class EmitBy { automatic, alpha, brightness };
enum class ColourBy { speed, age, origin };

struct EmitterParams {
  EmitterShape shape = EmitterShape::box;
  double radius = 1;
  glm::dvec3 stretch{1};
  double thickness = 0.02;
  glm::dvec3 position{0};
  glm::dvec3 velocity{0};
  double scatter = 0;
  Path file{};  // A picture or a mesh, which takes the shape's place.
  EmitBy by = EmitBy::automatic;
  bool uses_palette = false;
  double pull = 0;

  void describe(Binder& binder, bool inertial);
  [[nodiscard]] bool has_points() const { return !file.empty() || shape == EmitterShape::logo; }
};

struct Attractor {
  double strength = 0;
  glm::dvec3 position{0};
};

// Inertia times acceleration is the sum of the forces, less drag times velocity.
struct Forces {
  double inertia = 0;
  double drag = 1;
  glm::dvec3 gravity{0};
  double vortex = 0;
  double core = 0.3;
  std::array<Attractor, 3> attractors{{{0, {0, 0, 0}}, {0, {1, 0, 0}}, {0, {-1, 0, 0}}}};
  Sphere obstacle;

  void describe(Binder& binder);
};

struct FlowParams {
  std::int64_t count = 1 << 20;
  Drawing drawing = Drawing::splats;
  double lifetime = 8;
  ColourBy colour_by = ColourBy::speed;
  Palette palette = palette_named("surf");

  double speed = 0.15;
  double frequency = 1;
  int octaves = 1;
  double lacunarity = 2;
  double gain = 0.5;
  double evolution = 0.03;
  std::int64_t seed = 0;

  Forces forces;
  EmitterParams emitter;
  UserKernel kernel{};  // Its force adds to the others.

  void describe(Binder& binder);
  [[nodiscard]] bool inertial() const { return forces.inertia > 0; }
};

}  // namespace spindrift
