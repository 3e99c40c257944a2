// Colour ramps: those in assets/palettes.toml, and the user's own.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec3.hpp>

#include "params/schema.h"

namespace spindrift {

// Evenly spaced from low to high, with gamma 2: square one for linear light.
using Colours = std::vector<glm::vec3>;
inline constexpr std::size_t most_colours = 16;

// From hexadecimal triplets, with or without #, between spaces or commas.
std::optional<Colours> parse_colours(std::string_view text);
std::string hex_text(const Colours& colours);

// The last is "own".
Choices palette_names();

struct Palette {
  int index = 0;  // Into `palette_names`.
  std::string own = "#101840 #d04070 #fff0c0";

  void describe(Binder& binder, std::string_view help);
  [[nodiscard]] bool is_own() const { return index + 1 == std::ssize(palette_names()); }
  [[nodiscard]] Colours colours() const;
  bool operator==(const Palette&) const = default;
};

Palette palette_named(std::string_view name);
// Of one that is not the user's own.
const Colours& built_in_colours(std::size_t index);

// Evenly spaced colours as RGBA bytes, red lowest, with an alpha of zero.
using PaletteTable = std::array<std::uint32_t, 256>;
PaletteTable palette_table(const Palette& palette);

}  // namespace spindrift
