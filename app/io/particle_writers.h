// The file formats of particles. Each is a header and then rows, and gives the bytes of either.
#pragma once

#include "io/particle_table.h"

namespace spindrift {

std::string npy_particles_header(const ParticleTable& table);
std::string npy_rows(const ParticleTable& table, ParticleRows rows);

std::string ply_header(const ParticleTable& table);
std::string ply_rows(const ParticleTable& table, ParticleRows rows);

std::string csv_header(const ParticleTable& table);
std::string csv_rows(const ParticleTable& table, ParticleRows rows);

// The table must have these attributes. The header throws InputError if it needs doubles.
inline constexpr std::string_view tipsy_attributes = "mass,position,velocity";
std::string tipsy_header(const ParticleTable& table);
std::string tipsy_rows(const ParticleTable& table, ParticleRows rows);

}  // namespace spindrift
