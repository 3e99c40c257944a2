// Prepares what the particles' kernels share: octaves of divergence-free noise, and palettes.
#pragma once

#include <glm/vec3.hpp>
#include <memory>

#include "compute/backend.h"
#include "params/palette.h"

struct CurlOctave;
struct Triple;

namespace spindrift {

Triple triple(glm::dvec3 vector, double w = 0);

// `speed` is the root mean square of its velocity.
CurlOctave curl_octave(std::int64_t seed, int octave, double frequency, double speed);

// How far the noise's phase, which wraps at 2^32, moves in a step of 1/60 s.
std::uint32_t phase_step(double cycles_a_second);

std::unique_ptr<Buffer> palette_buffer(Backend& backend, Palette palette);

}  // namespace spindrift
