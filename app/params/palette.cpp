#include "params/palette.h"

#include <toml++/toml.h>

#include <algorithm>
#include <glm/glm.hpp>
#include <glm/packing.hpp>
#include <vector>

#include "core/embedded.h"
#include "core/error.h"
#include "core/text.h"

namespace spindrift {
namespace {

glm::vec3 colour_of(std::uint32_t triplet) {
  const glm::vec4 bgr = glm::unpackUnorm4x8(triplet);
  return {bgr.z, bgr.y, bgr.x};
}

struct Palettes {
  Palettes() {
    for (const auto& [name, colours] : file) {
      names.push_back(name.str());
      Colours& ramp = stops.emplace_back();
      for (const toml::node& colour : *colours.as_array())
        ramp.push_back(colour_of(colour.value_or<std::uint32_t>(0)));
    }
    names.emplace_back("own");
  }

  toml::table file = toml::parse(embedded("assets/palettes.toml"));
  std::vector<std::string_view> names;
  std::vector<Colours> stops;
};

const Palettes& palettes() {
  static const Palettes all;
  return all;
}

}  // namespace

std::optional<Colours> parse_colours(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace_if(
      spaced, [](char c) { return std::string_view(",;#\t").contains(c); }, ' ');
  Colours colours;
  for (const std::string_view word : split(spaced, ' ')) {
    if (word.empty()) continue;
    const std::optional triplet = number_in<std::uint32_t>(word, 16);
    if (word.size() != 6 || !triplet) return std::nullopt;
    colours.push_back(colour_of(*triplet));
  }
  if (colours.size() < 2 || colours.size() > most_colours) return std::nullopt;
  return colours;
}

std::string hex_text(const Colours& colours) {
  std::string text;
  for (const glm::vec3& rgb : colours) {
    append(text, "{}#{:06x}", text.empty() ? "" : " ", glm::packUnorm4x8({rgb.b, rgb.g, rgb.r, 0}));
  }
  return text;
}

Choices palette_names() { return palettes().names; }

void Palette::describe(Binder& binder, std::string_view help) {
  const bool was_ignoring = binder.is_ignoring();
  binder.choice({"palette", "Palette", help}, index, palette_names());
  binder.ignore_what_follows(was_ignoring || !is_own());
  binder.colours({"colours", "Colours", "For the palette called own: evenly spaced, low to high."},
                 own);
  binder.ignore_what_follows(was_ignoring);
}

Colours Palette::colours() const {
  return is_own() ? parse_colours(own).value() : built_in_colours(index);
}

Palette palette_named(std::string_view name) {
  const auto found = std::ranges::find(palette_names(), name);
  if (found == palette_names().end()) throw Error("there is no palette named {}", name);
  return {static_cast<int>(found - palette_names().begin())};
}

const Colours& built_in_colours(std::size_t index) { return palettes().stops.at(index); }

PaletteTable palette_table(const Palette& palette) {
  const Colours stops = palette.colours();
  PaletteTable table{};
  for (std::size_t i = 0; i < table.size(); ++i) {
    const float position = static_cast<float>(i) / (table.size() - 1);
    const float along = position * static_cast<float>(stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(along), stops.size() - 2);
    const glm::vec3 colour =
        glm::mix(stops[below], stops[below + 1], along - static_cast<float>(below));
    table[i] = glm::packUnorm4x8(glm::vec4(colour, 0));
  }
  return table;
}

}  // namespace spindrift
