// What defines a flow of particles.
#pragma once

#include <cstdint>

#include "params/palette.h"
#include "params/schema.h"

namespace spindrift {

enum class Drawing { splats, points };
enum class EmitterShape { cube, sphere, ring };
enum class ColourBy { speed, age, origin };

struct FlowParams {
  std::int64_t count = 1 << 20;
  Drawing drawing = Drawing::splats;
  double lifetime = 8;
  ColourBy colour_by = ColourBy::speed;
  Palette palette = palette_named("surf");

  EmitterShape shape = EmitterShape::cube;
  double radius = 1;
  double thickness = 0.02;
  double height = 0;

  double speed = 0.15;
  double frequency = 1;
  int octaves = 1;
  double lacunarity = 2;
  double gain = 0.5;
  double evolution = 0.03;
  double rise = 0;
  std::int64_t seed = 0;

  void describe(Binder& binder);
};

}  // namespace spindrift
