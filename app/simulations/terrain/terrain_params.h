// The terrain scene: noise as the heights of a landscape.
#pragma once

#include "prelude/host.h"
#include "simulations/looks.h"
#include "simulations/noise/noise_simulation.h"

#include "terrain/cover_args.h"

namespace spindrift {

enum class Climate { alpine, desert, tropical, volcanic };
enum class TerrainCamera { flight, orbit, top };

struct ErosionParams {
  double amount = 0;
  double angle = 45;
  double sediment = 0.5;
  double lakes = 0.5;
  double rivers = 0.5;

  void describe(Binder& binder);
  bool operator==(const ErosionParams&) const = default;
};

struct TerrainParams {
  static constexpr std::string_view scene = "terrain";

  TerrainParams();

  void describe(Binder& binder);

  // Whether rivers are worked out, which takes a region that stays put.
  [[nodiscard]] bool has_rivers() const {
    return erosion.amount > 0 || overlay_map() == MapKind::flow || overlay_map() == MapKind::water;
  }
  [[nodiscard]] bool is_bounded() const { return view != TerrainCamera::flight || has_rivers(); }
  [[nodiscard]] std::optional<MapKind> overlay_map() const {
    return overlay > 0 ? std::optional(static_cast<MapKind>(overlay - 1)) : std::nullopt;
  }
  [[nodiscard]] NoiseLayout layout() const;
  [[nodiscard]] Scenery scenery() const;

  NoiseStack stack;
  std::uint32_t resolution = 4096;
  TerrainCamera view = TerrainCamera::flight;
  int overlay = 0;
  Climate climate = Climate::alpine;
  double water = -0.12;
  double snow = 0.3;
  ErosionParams erosion;
  Outdoors outdoors;
  double tilt = 32;
  double distance = 1.25;
  glm::dvec2 pan{0};
};

}  // namespace spindrift
