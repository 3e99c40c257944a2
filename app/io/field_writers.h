// The file formats of the fields that game engines read.
#pragma once

#include <glm/vec3.hpp>
#include <span>

#include "core/files.h"

namespace spindrift {

// Spindrift's axes are right-handed with y up. Both engines are left-handed, and Unreal has z up.
inline glm::vec3 unreal_axes(glm::vec3 vector) { return {vector.x, vector.z, vector.y}; }
inline glm::vec3 unity_axes(glm::vec3 vector) { return {vector.x, vector.y, -vector.z}; }

void begin_fga(FileWriter& file, glm::uvec3 size, float reach);
void write_fga(FileWriter& file, std::span<const glm::vec3> vectors);
void begin_vf(FileWriter& file, glm::uvec3 size, float reach);
void write_vf(FileWriter& file, std::span<const glm::vec3> vectors);

}  // namespace spindrift
