#include "engine/noise_params.h"

#include "prelude/host.h"

#include "noise/grid_args.h"

namespace spindrift {

void describe_seed(Binder& binder, std::int64_t& seed) {
  binder.number({"seed", "Seed", "Picks one of many unrelated patterns."}, seed,
                {0, 4294967295.0, Scale::unbounded});
}

void NoiseParams::describe(Binder& binder) {
  static constexpr std::array<std::string_view, 2> kinds{"perlin", "simplex"};
  static_assert(static_cast<int>(NoiseKind::perlin) == PERLIN &&
                static_cast<int>(NoiseKind::simplex) == SIMPLEX);

  binder.section("noise", "Noise");
  binder.choice({"kind", "Kind", "Perlin is the faster; simplex hides its lattice better."}, kind,
                kinds);
  binder.number({"frequency", "Frequency", "Lattice cells a sample, in the first octave."},
                frequency, {1e-6, 16, Scale::logarithmic});
  binder.number({"octaves", "Octaves", "How many ever finer copies of the noise are added up."},
                octaves, {1, MAX_OCTAVES});
  binder.number({"lacunarity", "Lacunarity", "Each octave's frequency over the one before."},
                lacunarity, {1, 4});
  binder.number({"gain", "Gain", "Each octave's amplitude over the one before."}, gain, {0, 1});
  describe_seed(binder, seed);
  binder.numbers({"offset", "Offset", "Where sample zero lies, in cells of the first octave."},
                 offset, {-1e12, 1e12, Scale::unbounded});
  binder.number({"speed", "Speed", "Cells a second that the samples move along z."}, speed, {0, 4});
}

}  // namespace spindrift
