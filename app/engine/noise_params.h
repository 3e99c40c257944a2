// What defines a fractal noise.
#pragma once

#include <cstdint>

#include "params/schema.h"

namespace spindrift {

enum class NoiseKind { perlin, simplex };

struct NoiseParams {
  NoiseKind kind = NoiseKind::perlin;
  double frequency = 0.002;
  int octaves = 8;
  double lacunarity = 2;
  double gain = 0.5;
  std::int64_t seed = 0;
  glm::dvec3 offset{0};
  double speed = 0.1;

  void describe(Binder& binder);
};

// For any struct's seed.
void describe_seed(Binder& binder, std::int64_t& seed);

}  // namespace spindrift
