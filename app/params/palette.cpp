#include "params/palette.h"

#include <toml++/toml.h>

#include <algorithm>
#include <glm/glm.hpp>
#include <glm/packing.hpp>
#include <vector>

#include "core/embedded.h"
#include "core/error.h"

namespace spindrift {
namespace {

struct Palettes {
  Palettes() {
    for (const auto& [name, colours] : file) {
      names.push_back(name.str());
      std::vector<glm::vec3>& ramp = stops.emplace_back();
      for (const toml::node& colour : *colours.as_array()) {
        const glm::vec4 bgr = glm::unpackUnorm4x8(colour.value_or<std::uint32_t>(0));
        ramp.emplace_back(bgr.z, bgr.y, bgr.x);
      }
    }
  }

  toml::table file = toml::parse(embedded("assets/palettes.toml"));
  std::vector<std::string_view> names;
  std::vector<std::vector<glm::vec3>> stops;
};

const Palettes& palettes() {
  static const Palettes all;
  return all;
}

}  // namespace

Choices palette_names() { return palettes().names; }

Palette palette_named(std::string_view name) {
  const auto found = std::ranges::find(palette_names(), name);
  if (found == palette_names().end()) throw Error("there is no palette named {}", name);
  return static_cast<Palette>(found - palette_names().begin());
}

glm::vec3 palette_colour(Palette palette, float position) {
  const std::vector<glm::vec3>& stops = palettes().stops.at(static_cast<std::size_t>(palette));
  const float along = position * static_cast<float>(stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(along), stops.size() - 2);
  return glm::mix(stops[below], stops[below + 1], along - static_cast<float>(below));
}

PaletteTable palette_table(Palette palette) {
  PaletteTable table{};
  for (std::size_t i = 0; i < table.size(); ++i) {
    const float position = static_cast<float>(i) / (table.size() - 1);
    table[i] = glm::packUnorm4x8(glm::vec4(palette_colour(palette, position), 0));
  }
  return table;
}

}  // namespace spindrift
