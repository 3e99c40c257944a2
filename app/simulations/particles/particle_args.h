// Prepares what the particles' kernels share: noise, palettes, the screen and attributes.
#pragma once

#include "compute/backend.h"
#include "params/palette.h"
#include "prelude/host.h"
#include "simulations/lens.h"

#include "particles/curl_args.h"
#include "particles/screen_args.h"

namespace spindrift {

Triple triple(glm::dvec3 vector, double w = 0);

// `speed` is the root mean square of its velocity.
CurlOctave curl_octave(std::int64_t seed, int octave, double frequency, double speed);

// How far the noise's phase, which wraps at 2^32, moves in a step of 1/60 s.
std::uint32_t phase_step(double cycles_a_second);

// For `count` particles in all.
Screen screen_of(const Lens& lens, std::int64_t count);

enum class Copy { to_array, to_records };

// Where an attribute lies among records of four floats.
struct Column {
  Buffer& records;
  std::uint32_t first, components;
  // Records whose w is each particle's number, if the particles are out of order.
  const Buffer* numbers = nullptr;
  double scale = 1;  // The attribute is this times what is stored.

  void copy(Backend& backend, std::uint32_t count, Buffer& array, Copy direction) const;
};

std::unique_ptr<Buffer> palette_buffer(Backend& backend, const Palette& palette);

}  // namespace spindrift
