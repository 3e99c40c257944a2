#include "simulations/noise/noise_params.h"

#include "prelude/host.h"
#include "simulations/seed.h"

#include "noise/args.h"

namespace spindrift {

static_assert(static_cast<int>(NoiseKind::value) == VALUE &&
              static_cast<int>(NoiseKind::perlin) == PERLIN &&
              static_cast<int>(NoiseKind::simplex) == SIMPLEX &&
              static_cast<int>(NoiseKind::smooth) == SMOOTH &&
              static_cast<int>(NoiseKind::cellular) == CELLULAR &&
              static_cast<int>(NoiseKind::white) == WHITE);
static_assert(static_cast<uint>(Metric::manhattan) == MANHATTAN &&
              static_cast<uint>(Metric::chebyshev) == CHEBYSHEV);
static_assert(static_cast<uint>(CellResult::f2) == CELL_F2 &&
              static_cast<uint>(CellResult::value) == CELL_VALUE);

void NoiseSpace::describe(Binder& binder) {
  binder.number({"dimensions", "Dimensions", "How many of x, y, z and w every layer varies along."},
                dimensions, {1, MAX_DIMENSIONS});
  binder.sets_the_size();
  binder.numbers({"period", "Period",
                  "Samples after which x, y, z and w repeat; 0 for never. On the last axis it "
                  "loops the animation."},
                 period, {0, 1 << 24, Scale::logarithmic});
  binder.sets_the_size();
  binder.number(
      {"speed", "Speed", "Samples a second that the animation moves along the last axis."}, speed,
      {0, 1e6, Scale::logarithmic});
}

bool NoiseSpace::periodic() const {
  for (int axis = 0; axis < dimensions; ++axis) {
    if (period[axis] != 0) return true;
  }
  return false;
}

void NoiseParams::describe(Binder& binder, LayerSource source) {
  using Name = std::string_view;
  static constexpr std::array<Name, 2> hashes{"fast", "classic"};
  static constexpr std::array<Name, 5> fractals{"fbm", "ridged", "billow", "pingpong", "eroded"};
  static constexpr std::array<Name, 3> metrics{"euclidean", "manhattan", "chebyshev"};
  static constexpr std::array<Name, 4> results{"f1", "f2", "f2-f1", "value"};

  const bool unused = source != LayerSource::noise;
  const bool has_lattice = !unused || source == LayerSource::kernel;

  binder.ignore_what_follows(unused);
  binder.only_if(kind == NoiseKind::perlin || kind == NoiseKind::simplex);
  binder.choice(
      {"hash", "Hash", "For perlin and simplex. Classic gives the values of Perlin's own table."},
      hash, hashes);
  binder.only_if(kind == NoiseKind::cellular);
  binder.choice({"cells", "Cells",
                 "For cellular: the distance to the nearest point or the second, their difference, "
                 "or a value for each cell."},
                cell_result, results);
  binder.number({"jitter", "Jitter", "For cellular: how much of its cell a point may lie in."},
                jitter, {0, 1});
  binder.ignore_what_follows(false);
  binder.only_if(unused ? source == LayerSource::radial : kind == NoiseKind::cellular);
  binder.choice({"distance", "Distance", "For cellular and radial: how distance is measured."},
                metric, metrics);

  binder.only_if(has_lattice);
  binder.number({"frequency", "Frequency", "Lattice cells a sample, in the first octave."},
                frequency, frequencies);
  binder.ignore_what_follows(unused);
  binder.choice({"fractal", "Fractal", "How each octave is shaped. Eroded needs a smooth kind."},
                fractal, fractals);
  binder.only_if(fractal == Fractal::pingpong);
  binder.number({"folds", "Folds", "For pingpong: how often an octave turns back on itself."},
                folds, {1, 8});
  binder.only_if(erodes());
  binder.number(
      {"erosion", "Erosion", "For eroded: how much slopes smooth away the finer octaves."}, erosion,
      {0, 4});
  binder.always();
  binder.number({"octaves", "Octaves", "How many ever finer copies of the noise are added up."},
                octaves, {1, MAX_OCTAVES});
  binder.only_if(octaves > 1);
  binder.number({"lacunarity", "Lacunarity", "Each octave's frequency over the one before."},
                lacunarity, {1, 4});
  binder.number({"gain", "Gain", "Each octave's amplitude over the one before."}, gain, {0, 1});

  binder.always();
  binder.number({"warp", "Warp", "How many cells another noise pushes each sample, at most."}, warp,
                {0, 4});
  binder.only_if(warp > 0);
  binder.number({"warp_frequency", "Warp ratio", "That noise's frequency over this one's."},
                warp_frequency, {0.1, 10, Scale::logarithmic});
  binder.number({"warp_octaves", "Warp octaves", "How many octaves that noise has."}, warp_octaves,
                {1, 8});
  binder.always();
  describe_seed(binder, seed);
  binder.ignore_what_follows(false);
  binder.only_if(has_lattice);
  binder.numbers({"offset", "Offset", "Where sample zero lies, in cells of the first octave."},
                 offset, {-1e12, 1e12, Scale::unbounded});
}

}  // namespace spindrift
