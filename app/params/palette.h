// The colour ramps in assets/palettes.toml.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec3.hpp>

#include "params/parameter.h"

namespace spindrift {

// An index into `palette_names`.
enum class Palette : int {};

Choices palette_names();
Palette palette_named(std::string_view name);

// The colour at `position`, from 0 to 1, with gamma 2: square it for linear light.
glm::vec3 palette_colour(Palette palette, float position);

// Evenly spaced colours as RGBA bytes, red lowest, with an alpha of zero.
using PaletteTable = std::array<std::uint32_t, 256>;
PaletteTable palette_table(Palette palette);

}  // namespace spindrift
