#include "engine/particle_args.h"

#include "engine/fixed.h"
#include "engine/seed.h"
#include "engine/time.h"
#include "prelude/host.h"

#include "particles/curl_args.h"

namespace spindrift {

static_assert(std::tuple_size_v<PaletteTable> == 256, "palette_index in the kernels assumes it");

Triple triple(glm::dvec3 vector, double w) {
  const glm::vec3 rounded = vector;
  return {rounded.x, rounded.y, rounded.z, static_cast<float>(w)};
}

CurlOctave curl_octave(std::int64_t seed, int octave, double frequency, double speed) {
  Seeds seeds(seed, octave);
  return {.frequency = static_cast<float>(frequency),
          .amplitude = static_cast<float>(speed / CURL_SPEED),
          .seed = seeds.next(),
          .shift = static_cast<float>(seeds.next_fraction() / frequency)};
}

std::uint32_t phase_step(double cycles_a_second) {
  return Fixed(cycles_a_second * seconds(fixed_step)).high();
}

std::unique_ptr<Buffer> palette_buffer(Backend& backend, Palette palette) {
  const PaletteTable table = palette_table(palette);
  std::unique_ptr<Buffer> buffer = backend.allocate(sizeof table);
  write_all(backend, *buffer, table);
  return buffer;
}

}  // namespace spindrift
