// What defines a fractal noise, and the space that it fills.
#pragma once

#include <cmath>
#include <cstdint>
#include <glm/gtc/type_precision.hpp>

#include "params/schema.h"

namespace spindrift {

enum class NoiseKind { value, perlin, simplex, smooth, cellular, white };
inline constexpr std::array<std::string_view, 6> noise_kind_names{"value",  "perlin",   "simplex",
                                                                  "smooth", "cellular", "white"};
// Where a layer's values come from.
enum class LayerSource { noise, radial, gradient, constant, image, kernel };
enum class NoiseHash { fast, classic };
enum class Fractal { fbm, ridged, billow, pingpong, eroded };
enum class Metric { euclidean, manhattan, chebyshev };
enum class CellResult { f1, f2, f2_minus_f1, value };

struct NoiseSpace {
  int dimensions = 3;
  glm::i64vec4 period{0};  // In samples; zero for none.
  double speed = 30;       // Samples a second along the last axis.
  // How often the noise repeats within `period`. Refining leaves periods that are not whole.
  glm::i64vec4 repeats{1};

  void describe(Binder& binder);
  [[nodiscard]] double period_along(int axis) const {
    return static_cast<double>(period[axis]) / static_cast<double>(repeats[axis]);
  }
  [[nodiscard]] bool periodic() const;
  bool operator==(const NoiseSpace&) const = default;
};

struct NoiseParams {
  static constexpr Range frequencies{1e-6, 16, Scale::logarithmic};

  NoiseKind kind = NoiseKind::perlin;
  double frequency = 0.002;
  int octaves = 8;
  double lacunarity = 2;
  double gain = 0.5;
  std::int64_t seed = 0;
  glm::dvec4 offset{0};
  glm::dvec4 scale{1};
  double rotation = 0;
  NoiseHash hash = NoiseHash::fast;

  Fractal fractal = Fractal::fbm;
  double folds = 2;
  double erosion = 1;

  Metric metric = Metric::euclidean;
  CellResult cell_result = CellResult::f1;
  double jitter = 1;

  double warp = 0;
  double warp_frequency = 1;
  int warp_octaves = 3;

  // All but its kind, its scale and its rotation. Other sources use only a few.
  void describe(Binder& binder, LayerSource source);
  bool operator==(const NoiseParams&) const = default;
  [[nodiscard]] double frequency_along(int axis) const { return frequency / scale[axis]; }
  // Where its own x points, among the columns and rows.
  [[nodiscard]] glm::dvec2 x_axis() const {
    return {std::cos(glm::radians(rotation)), std::sin(glm::radians(rotation))};
  }
  // How far a move of so many samples goes along its own axes.
  [[nodiscard]] glm::dvec4 cells_in(glm::dvec4 samples) const {
    const glm::dvec2 x = x_axis();
    return glm::dvec4(x.x * samples.x + x.y * samples.y, x.x * samples.y - x.y * samples.x,
                      samples.z, samples.w) *
           (frequency / scale);
  }
  [[nodiscard]] bool is_smooth() const {
    return kind != NoiseKind::cellular && kind != NoiseKind::white;
  }
  [[nodiscard]] bool erodes() const { return fractal == Fractal::eroded && is_smooth(); }
};

}  // namespace spindrift
