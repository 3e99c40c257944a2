#include "simulations/particles/particle_args.h"

#include <algorithm>
#include <glm/gtc/matrix_access.hpp>

#include "declared/particles/attribute.h"
#include "particles/light.h"
#include "simulations/fixed.h"
#include "simulations/seed.h"
#include "simulations/time.h"

namespace spindrift {

static_assert(std::tuple_size_v<PaletteTable> == 256, "palette_index in the kernels assumes it");

namespace {

// Particles few enough to be seen one by one get several splats, which smooth their motion across
// pixels and join up their trails.
uint splats_of(const Lens& lens, std::int64_t count) {
  return std::clamp<std::int64_t>((lens.shutter > 0 ? 2 << 20 : 512 << 10) / count, 1, 16);
}

}  // namespace

std::size_t Lens::light_bytes(glm::ivec2 size) {
  return sizeof(std::uint64_t) * LIGHT_PLANES * LIGHT_PLANE(size.x * size.y);
}

Screen screen_of(const Lens& lens, std::int64_t count) {
  const uint splats = splats_of(lens, count);
  const auto row = [&](int index) { return glm::dvec4(glm::row(lens.to_clip, index)); };
  const auto plane = [](glm::dvec4 factors) { return triple(factors, factors.w); };
  const auto blur = [&](int index) {
    return triple(glm::normalize(glm::dvec3(row(index))) * double{lens.aperture / lens.focus});
  };
  return {.to_column = plane((row(0) + row(3)) * (lens.size.x / 2.0)),
          .to_row = plane((row(1) + row(3)) * (lens.size.y / 2.0)),
          .to_depth = plane(row(3)),
          .eye = triple(lens.eye, lens.focus),
          .right = blur(0),
          .up = blur(1),
          .width = static_cast<float>(lens.size.x),
          .height = static_cast<float>(lens.size.y),
          .light = lens.brightness * LIGHT_WHITE / static_cast<float>(splats),
          .nearest = Lens::nearest,
          .plane = LIGHT_PLANE(lens.size.x * lens.size.y),
          .blurs = lens.aperture > 0 ? 1U : 0U,
          .colour_by = 0,
          .splats = splats,
          .seconds_a_splat = lens.shutter / static_cast<float>(splats),
          .sample_offset = lens.sample * 0xC13F91E1U,  // Each half steps by an irrational share.
          .unused0 = 0,
          .unused1 = 0};
}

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

void Column::copy(Backend& backend, std::uint32_t count, Buffer& array, Copy direction) const {
  const bool to_records = direction == Copy::to_records;
  backend.launch(kernels::particles::attribute({.to_records = to_records}), {count},
                 {.first = first,
                  .components = components,
                  .numbered = numbers != nullptr ? 1U : 0U,
                  .scale = static_cast<float>(to_records ? 1 / scale : scale)},
                 {.records = records, .array = array, .numbers = numbers});
}

std::unique_ptr<Buffer> palette_buffer(Backend& backend, const Palette& palette) {
  const PaletteTable table = palette_table(palette);
  std::unique_ptr<Buffer> buffer = backend.allocate(sizeof table);
  write_all(backend, *buffer, table);
  return buffer;
}

}  // namespace spindrift
