// A stack of layers, each shaped and then blended into those below it.
#pragma once

#include "simulations/noise/layer.h"

namespace spindrift {

// Where a scene stands at time zero. Saving keeps the place and the moment that are on screen.
struct NoiseStart {
  glm::i64vec2 origin{0};
  double drift = 0;
  double seconds = 0;

  void describe(Binder& binder, bool has_kernel);
  bool operator==(const NoiseStart&) const = default;
};

// Every scene of noise has these keys.
struct NoiseStack {
  static constexpr std::size_t most_layers = 32;

  NoiseStack();

  NoiseSpace space;
  std::array<Layer, most_layers> layers;  // From the bottom. The first is always present.
  glm::dvec2 levels{-1, 1};
  double height = 150;
  NoiseStart start;
  UserKernel kernel;  // Its field is the layers' of that kind, or else the bottom one's.

  void describe(Binder& binder);
  bool operator==(const NoiseStack&) const = default;
  static bool is_in(const Schema& schema) { return schema.find("output.levels").has_value(); }
  // "noise" for the bottom layer, then "layer2" and so on.
  static std::string section_key(std::size_t layer);
  // Its index among the sections.
  static constexpr std::size_t section_of(std::size_t layer) { return 1 + layer; }

  [[nodiscard]] LayerSource source_of(const Layer& layer) const;
  // Null for an empty name, and for a layer that is muted.
  [[nodiscard]] const Layer* referred_to(std::string_view name) const;

  // Those that are present move down over any gaps, so that their indices count them.
  std::size_t close_gaps();
  // These two do nothing to a full stack. They give every layer a name, so that any can be chosen.
  void add_layer();
  void duplicate_layer(std::size_t index);
  void move_layer(std::size_t from, std::size_t to);
  void remove_layer(std::size_t index);

  // The same picture with `samples` in place of every `in_place_of`.
  void refine(std::int64_t samples, std::int64_t in_place_of);
  // Sets `levels` so that results which now span `range` will span -1 to 1.
  void fit_levels(glm::dvec2 range);
};

}  // namespace spindrift
