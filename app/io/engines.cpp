#include "io/engines.h"

#include <algorithm>

#include "core/format.h"

namespace spindrift {
namespace {

std::string for_unity(const TerrainScale& scale) {
  return formatted(
      "In Unity, choose Terrain Settings > Import Raw. Set Depth to Bit 16, Resolution to {}, Byte "
      "Order to Windows, and Terrain Size to X {:.6g}, Y {:.6g}, Z {:.6g}. Leave Flip Vertically "
      "off. Then move the terrain to Y {:.6g}.",
      scale.samples.x, scale.size().x, 2 * scale.height, scale.size().y, -scale.height);
}

// Its 16 bits span 512 times the scale, in centimetres.
std::string for_unreal(const TerrainScale& scale) {
  return formatted(
      "In Unreal's Landscape mode, choose Import from File. Set Scale to X {0:.6g}, Y {0:.6g}, Z "
      "{1:.6g}.",
      100 * scale.spacing, 200 * scale.height / 512);
}

std::string for_godot(const TerrainScale& scale) {
  return formatted(
      "In Godot, import it as an Image, and convert that to FORMAT_RF. For a HeightMapShape3D, "
      "call update_map_data_from_image(image, 0, {:.6g}), and give its node a scale of {:.6g}.",
      scale.height / scale.spacing, scale.spacing);
}

std::string for_blender(const TerrainScale& scale) {
  return formatted(
      "In Blender, add a Grid of Size {:.6g} with a Displace modifier. Give that the picture as "
      "Non-Color data with UV coordinates, a Strength of {:.6g} and a Midlevel of 0.5.",
      scale.size().x, 2 * scale.height);
}

constexpr auto known_engines = std::to_array<Engine>({
    {"blender",
     {".png"},
     true,
     2049,
     Green::up,
     20,
     for_blender,
     "In Blender, choose File > Import, and keep the defaults. Material Preview shows its "
     "colours."},
    {"godot",
     {".exr"},
     true,
     2049,
     Green::up,
     0,
     for_godot,
     "In Godot, copy it into the project, and keep a Root Scale of 1."},
    {"unity",
     {".raw"},
     false,
     2049,
     Green::up,
     0,
     for_unity,
     "In Unity, copy it into Assets; a .glb needs the glTFast package."},
    {"unreal",
     {".png", ".r16"},
     false,
     2017,
     Green::down,
     0,
     for_unreal,
     "In Unreal, import it with a Uniform Scale of 1 for a .glb, or 100 for an .obj."},
});

}  // namespace

std::span<const Engine> engines() { return known_engines; }

std::span<const std::string_view> engine_names() {
  static constexpr auto names = [] {
    std::array<std::string_view, known_engines.size()> all;
    std::ranges::transform(known_engines, all.begin(), &Engine::name);
    return all;
  }();
  return names;
}

}  // namespace spindrift
