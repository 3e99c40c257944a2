#include "simulations/terrain/terrain_params.h"

#include "simulations/particles/particle_args.h"

namespace spindrift {

void ErosionParams::describe(Binder& binder) {
  binder.leading_section("erosion", "Erosion");
  binder.number({"amount", "Amount", "How deeply rivers have cut; 0 for not at all."}, amount,
                {0, 1});
  binder.only_if(amount > 0);
  binder.number({"angle", "Angle of rest", "Slopes of more degrees than this slump."}, angle,
                {10, 89});
  binder.number(
      {"sediment", "Sediment", "How much of what is cut away settles in hollows and valleys."},
      sediment, {0, 1});
  binder.number(
      {"lakes", "Lakes", "How well lakes hold out against the rivers that would drain them."},
      lakes, {0, 1});
  binder.number({"rivers", "Rivers", "How wide they are, in the picture and the maps."}, rivers,
                {0, 1});
}

TerrainParams::TerrainParams() {
  stack.space = {.dimensions = 2, .speed = 0};
  stack.layers[0].noise = {.frequency = 0.0013, .octaves = 9};
  stack.height = 380;
  outdoors.altitude = 0.9;
}

void TerrainParams::describe(Binder& binder) {
  using Name = std::string_view;
  static constexpr std::array<Name, 4> climates{"alpine", "desert", "tropical", "volcanic"};
  static constexpr std::array<Name, 3> views{"flight", "orbit", "top"};
  static constexpr auto overlays = [] {
    std::array<Name, 1 + map_names.size()> all{"none"};
    std::ranges::copy(map_names, all.begin() + 1);
    return all;
  }();
  stack.describe(binder);
  binder.leading_section("terrain", "View");
  binder.choice({"view", "Camera", "A flight without end, or the square that an export holds."},
                view, views);
  binder.choice({"overlay", "Overlay", "A map that is drawn in place of the ground's colours."},
                overlay, overlays);
  binder.section("terrain", "Terrain");
  binder.number({"resolution", "Resolution", "Samples along each side of that square."}, resolution,
                {64, 16384, Scale::logarithmic});
  binder.sets_the_size();
  binder.choice({"climate", "Climate", "The colours of the shore, the ground and the rock."},
                climate, climates);
  binder.number({"water", "Water", "The value that the water stands at."}, water, {-2, 1});
  binder.number({"snow", "Snow", "The value above which snow lies."}, snow, {-1, 2});
  erosion.describe(binder);
  outdoors.describe(binder, view == TerrainCamera::flight);
  binder.section("camera", "Camera");
  binder.only_if(view == TerrainCamera::orbit);
  binder.number(
      {"tilt", "Tilt", "For orbit: degrees above the ground. Drag the picture up or down."}, tilt,
      {2, 89});
  binder.only_if(view != TerrainCamera::flight);
  binder.number({"distance", "Distance",
                 "For orbit and top: in widths of the square. Scroll over the picture."},
                distance, {0.02, 4, Scale::logarithmic});
  binder.numbers(
      {"pan", "Pan", "For those too: from the square's centre. Drag with the right button.", "xy"},
      pan, {-0.5, 0.5});
}

// With that lead, most of the grid lies in view.
NoiseLayout TerrainParams::layout() const {
  if (is_bounded())
    return {.size = {resolution, resolution}, .is_anchored = true, .is_frozen = has_rivers()};
  return {.size = {resolution, resolution},
          .velocity = outdoors.velocity() * stack.height,
          .lead = outdoors.forward() * (0.4 * resolution)};
}

Scenery TerrainParams::scenery() const {
  using Paints = std::array<glm::dvec3, 4>;
  static constexpr std::array climates{
      Paints{{{0.36, 0.31, 0.22}, {0.045, 0.085, 0.02}, {0.13, 0.125, 0.05}, {0.15, 0.135, 0.125}}},
      Paints{{{0.55, 0.36, 0.19}, {0.50, 0.27, 0.12}, {0.46, 0.24, 0.11}, {0.33, 0.12, 0.055}}},
      Paints{{{0.62, 0.53, 0.35}, {0.055, 0.13, 0.022}, {0.016, 0.07, 0.016}, {0.13, 0.115, 0.09}}},
      Paints{{{0.06, 0.06, 0.065}, {0.075, 0.08, 0.05}, {0.09, 0.08, 0.075}, {0.06, 0.06, 0.07}}}};
  const Paints& paints = climates.at(std::to_underlying(climate));
  return {triple(paints[0], water), triple(paints[1], snow),
          triple(paints[2], climate == Climate::tropical ? 0.58 : 0.7),
          triple(paints[3], climate == Climate::desert ? 0.4 : 0.06)};
}

}  // namespace spindrift
