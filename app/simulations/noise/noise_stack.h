// A stack of noise layers, each shaped and then blended into those below it.
#pragma once

#include "simulations/noise/noise_params.h"

namespace spindrift {

enum class LayerState { on, muted, solo };
enum class Blend { add, multiply, min, max, smooth_min, smooth_max, mix, mask };
inline constexpr std::array<std::string_view, 8> blend_names{
    "add", "multiply", "min", "max", "smooth_min", "smooth_max", "mix", "mask"};

struct Layer {
  bool present = false;
  NoiseParams noise{};
  LayerState state = LayerState::on;

  Blend blend = Blend::add;
  double strength = 1;
  double smoothness = 0.3;

  glm::dvec2 remap_from{-1, 1};
  glm::dvec2 remap_to{-1, 1};
  double curve = 0;
  int terraces = 0;
  double terrace_sharpness = 2;
  glm::dvec2 clamp{-1, 1};

  void describe(Binder& binder, bool bottom, bool replaced);
  [[nodiscard]] bool is_shaped() const;
};

// Where a scene stands at time zero. Saving keeps the place and the moment that are on screen.
struct NoiseStart {
  glm::i64vec2 origin{0};
  double drift = 0;
  double seconds = 0;

  void describe(Binder& binder, bool has_kernel);
};

// Every scene of noise has these keys.
struct NoiseStack {
  static constexpr std::size_t most_layers = 8;

  NoiseStack();

  NoiseSpace space;
  std::array<Layer, most_layers> layers;  // From the bottom. The first is always present.
  glm::dvec2 levels{-1, 1};
  double height = 150;
  NoiseStart start;
  UserKernel kernel;  // Its field takes the place of the bottom layer's noise.

  void describe(Binder& binder);
  static bool is_in(const Schema& schema) { return schema.find("output.levels").has_value(); }
  // "noise" for the bottom layer, then "layer2" and so on.
  static std::string section_key(std::size_t layer);
  // Its index among the sections.
  static constexpr std::size_t section_of(std::size_t layer) { return 1 + layer; }

  // Those that are present move down over any gaps, so that their indices count them.
  std::size_t close_gaps();
  void add_layer();
  void remove_layer(std::size_t index);

  // The same picture with `samples` in place of every `in_place_of`.
  void refine(std::int64_t samples, std::int64_t in_place_of);
  // Sets `levels` so that results which now span `range` will span -1 to 1.
  void fit_levels(glm::dvec2 range);
};

}  // namespace spindrift
