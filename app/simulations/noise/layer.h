// One layer of a stack: where its values come from, how they are shaped, and where they apply.
#pragma once

#include "simulations/noise/noise_params.h"

namespace spindrift {

enum class Profile { ramp, sine, triangle, saw, square };
enum class LayerState { on, muted, solo };
enum class Blend {
  add,
  subtract,
  multiply,
  divide,
  min,
  max,
  smooth_min,
  smooth_max,
  mix,
  mask,
  none
};
inline constexpr std::array<std::string_view, 11> blend_names{
    "add",        "subtract",   "multiply", "divide", "min", "max",
    "smooth_min", "smooth_max", "mix",      "mask",   "none"};

// What a source other than noise needs. Lengths are in widths of the scene.
struct Figure {
  glm::dvec3 centre{0};
  double size = 1;
  int axis = 0;
  Profile profile = Profile::ramp;
  double value = 0;
  Path file{};

  void describe(Binder& binder, LayerSource source);
  bool operator==(const Figure&) const = default;
};

// Where a layer applies.
struct Masking {
  enum class Where { anywhere, height, slope, curvature };

  std::string layer{};
  bool inverted = false;
  Where where = Where::anywhere;
  glm::dvec2 heights{0, 2};
  glm::dvec2 slopes{0, 20};
  glm::dvec2 curvatures{1, 90};
  double softness = 0.3;
  double reach = 8;

  void describe(Binder& binder);
  // How many samples to each side it looks, if it does.
  [[nodiscard]] std::uint32_t apron() const {
    return where >= Where::slope ? std::max(std::lround(reach), 1L) : 0;
  }
  bool operator==(const Masking&) const = default;
};

struct Layer {
  bool present = false;
  std::optional<std::size_t> old_place{};  // An editor's mark, which is no part of the scene.
  NoiseParams noise{};  // Other sources share its scale, its rotation and its metric.
  LayerState state = LayerState::on;

  Blend blend = Blend::add;
  double strength = 1;
  double smoothness = 0.3;

  bool absolute = false;
  glm::dvec2 remap_from{-1, 1};
  glm::dvec2 remap_to{-1, 1};
  double curve = 0;
  int terraces = 0;
  double terrace_sharpness = 2;
  glm::dvec2 clamp{-1, 1};

  std::string name{};
  LayerSource source = LayerSource::noise;
  Figure figure{};
  Masking masking{};
  std::string warp_by{};
  glm::dvec3 push{0.05, 0.05, 0};

  // If a user's kernel has `replaced` it, its own kind does not count.
  void describe(Binder& binder, bool bottom, bool replaced);
  bool operator==(const Layer&) const = default;
  [[nodiscard]] bool is_shaped() const;
  [[nodiscard]] std::string_view kind_name() const;

 private:
  [[nodiscard]] std::size_t kind_index() const;
  void describe_blend(Binder& binder, bool bottom);
  void describe_source(Binder& binder, bool replaced);
  void describe_shaping(Binder& binder);
};

}  // namespace spindrift
