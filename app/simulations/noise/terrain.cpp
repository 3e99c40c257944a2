#include "simulations/noise/terrain.h"

namespace spindrift {

TerrainParams::TerrainParams() {
  stack.space = {.dimensions = 2, .speed = 0};
  stack.layers[0].noise = {.frequency = 0.0013, .octaves = 9};
  stack.height = 380;
  outdoors.altitude = 0.9;
}

void TerrainParams::describe(Binder& binder) {
  static constexpr std::array<std::string_view, 4> climates{"alpine", "desert", "tropical",
                                                            "volcanic"};
  stack.describe(binder);
  binder.section("terrain", "Terrain");
  binder.number(
      {"resolution", "Resolution", "Samples along each side of the square around the camera."},
      resolution, {64, 16384, Scale::logarithmic});
  binder.choice({"climate", "Climate", "The colours of the shore, the ground and the rock."},
                climate, climates);
  binder.number({"water", "Water", "The value that the water stands at."}, water, {-2, 1});
  binder.number({"snow", "Snow", "The value above which snow lies."}, snow, {-1, 2});
  outdoors.describe(binder);
}

extern SimulationType terrain_type() {
  static constexpr auto sizes = std::to_array<SizeKey>(
      {{"terrain.resolution", 768, 2, 32, NoiseSimulation::resized}, {"camera.detail", 0.3, 2}});
  return {.schema = schema_of<TerrainParams>(),
          .summary = "Noise as a landscape to fly over",
          .showcase = "alps",
          .item_name = "heights",
          .view = ViewKind::terrain,
          .outputs = NoiseSimulation::outputs,
          .make = make_noise<TerrainParams>,
          .kernels = NoiseSimulation::kernels,
          .sizes = sizes};
}

}  // namespace spindrift
