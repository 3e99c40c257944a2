#include "engine/noise_grid.h"

#include <algorithm>
#include <utility>

#include "engine/fixed.h"
#include "engine/seed.h"
#include "prelude/host.h"

#include "noise/grid_args.h"

namespace spindrift {
namespace {

constexpr KernelId locate_kernel{"noise/locate.h"};
constexpr std::size_t tick_bytes = 16;
constexpr double simplex_skew = 1.0 / 3;

KernelId grid_kernel(NoiseKind kind) { return {"noise/grid.h", static_cast<int>(kind)}; }

uint divide_up(uint count, uint by) { return (count + by - 1) / by; }

// Where each axis's ticks lie among those of one octave.
struct TickLayout {
  explicit TickLayout(Extent size) : count{size.x, size.y, size.z} {
    for (int axis = 0; axis < DIMENSIONS; ++axis) {
      count.at(axis) = divide_up(count.at(axis), TICK_ALIGNMENT) * TICK_ALIGNMENT;
      first.at(axis) = std::exchange(per_octave, per_octave + count.at(axis));
    }
  }
  std::array<uint, DIMENSIONS> count{}, first{};
  uint per_octave = 0;
};

// The rulers of every octave, with all coordinates multiplied by `scale`.
LocateArgs rulers(const NoiseParams& noise, const Region& region, double drift, double scale,
                  uint first_tick) {
  const TickLayout layout(region.size);
  LocateArgs args{};
  double zoom = 1;
  for (int octave = 0; octave < noise.octaves; ++octave) {
    // Unshifted, the octaves would all be zero together at every point of the first one's lattice.
    Seeds shifts(0, octave);
    for (int axis = 0; axis < DIMENSIONS; ++axis) {
      const double shift = octave > 0 ? shifts.next_fraction() : 0;
      const Fixed step(noise.frequency * zoom * scale);
      const Fixed start = step * region.origin[axis] + Fixed(noise.offset[axis] * zoom * scale) +
                          Fixed(shift * scale) + Fixed(axis == 2 ? drift * zoom * scale : 0);
      const uint first = first_tick + octave * layout.per_octave + layout.first.at(axis);
      args.rulers[octave * DIMENSIONS + axis] = {start.cell(), start.high(),         start.low(),
                                                 first,        step.cell(),          step.high(),
                                                 step.low(),   layout.count.at(axis)};
    }
    zoom *= noise.lacunarity;
  }
  return args;
}

// The amplitudes add up to 1, which keeps the sum inside [-1, 1] without clipping.
void set_octaves(const NoiseParams& noise, GridArgs& args) {
  std::array<double, MAX_OCTAVES> amplitudes{};
  double total = 0;
  for (int octave = 0; octave < noise.octaves; ++octave) {
    total += amplitudes.at(octave) = octave == 0 ? 1 : amplitudes.at(octave - 1) * noise.gain;
  }
  for (int octave = 0; octave < noise.octaves; ++octave) {
    args.octaves[octave].amplitude = static_cast<float>(amplitudes.at(octave) / total);
    args.octaves[octave].seed = Seeds(noise.seed, octave).next();
  }
  args.octave_count = noise.octaves;
}

}  // namespace

std::vector<KernelId> NoiseGrid::kernels(const NoiseParams& noise) {
  return {locate_kernel, grid_kernel(noise.kind)};
}

void NoiseGrid::fill(const NoiseParams& noise, const Region& region, double drift,
                     Buffer& samples) {
  const TickLayout layout(region.size);
  const uint table = layout.per_octave * noise.octaves;
  const bool skewed = noise.kind == NoiseKind::simplex;
  const std::size_t bytes = tick_bytes * table * (skewed ? 2 : 1);
  if (!ticks_ || ticks_->bytes() < bytes) ticks_ = backend_.allocate(bytes);

  Kernel& locate = backend_.kernel(locate_kernel);
  const Extent all_ticks{std::ranges::max(layout.count), uint(DIMENSIONS * noise.octaves)};
  backend_.launch(locate, all_ticks, rulers(noise, region, drift, 1, 0), {ticks_.get()});
  if (skewed) {
    backend_.launch(locate, all_ticks, rulers(noise, region, drift, simplex_skew, table),
                    {ticks_.get()});
  }

  GridArgs args{};
  set_octaves(noise, args);
  args.width = region.size.x;
  args.height = region.size.y;
  args.ticks_per_octave = layout.per_octave;
  args.first_y_tick = layout.first[1];
  args.first_z_tick = layout.first[2];
  args.first_skew_tick = table;
  const uint strips = divide_up(region.size.y, STRIP_ROWS(static_cast<int>(noise.kind)));
  backend_.launch(backend_.kernel(grid_kernel(noise.kind)), {region.size.x, strips, region.size.z},
                  args, {ticks_.get(), &samples});
}

}  // namespace spindrift
