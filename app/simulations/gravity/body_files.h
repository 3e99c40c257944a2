// Reads bodies from CSV, NumPy and tipsy files. docs/gravity.md describes them.
#pragma once

#include "simulations/gravity/bodies.h"

namespace spindrift {

// How many floats a tipsy file has for a body of each Family.
inline constexpr std::array<std::size_t, 3> tipsy_floats{12, 9, 11};

struct BodyFile {
  std::vector<Body> bodies;
  std::vector<Component> components;
};

// By its extension; tipsy files have many, or none. Throws InputError, naming the file and the row.
BodyFile read_bodies(const Path& path);

// The gravity scene with that file, and a softening and a step that suit its bodies.
Settings scene_of_bodies(const Path& path);

}  // namespace spindrift
