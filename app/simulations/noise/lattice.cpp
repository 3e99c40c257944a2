#include "simulations/noise/lattice.h"

#include <algorithm>
#include <utility>

#include "prelude/host.h"
#include "simulations/fixed.h"
#include "simulations/seed.h"

#include "noise/args.h"

namespace spindrift {
namespace {

static_assert(noise_kind_names.size() == NAMED_KINDS, "kernels/noise/args.h lacks a kind");

// Octaves stop growing finer here, so that a warp of several cells still fits in an integer.
constexpr double largest_zoom = 0x1p20;

// What a kernel calls a cell along one axis. kernels/noise/simplex.h explains the simplex ones.
struct CellShape {
  double length = 1;
  uint repeats_every = 1;  // A period must be a multiple of this many cells.
  uint coordinates = 1;    // How far a cell moves the lattice's integer coordinate.
};

CellShape cell_shape(int kind, int dimensions, int axis) {
  if (kind != SIMPLEX && kind != SMOOTH) return {};
  const uint ones = dimensions == 1 ? 1 : std::array{2, 1, 3, 4}.at(axis);
  if (std::cmp_equal(ones, dimensions)) return {std::sqrt(ones / (ones + 1.0)), 1, ones};
  if (axis == 1) return {std::sqrt(0.5), 2, 1};
  return {std::sqrt(ones * (ones + 1.0)), 1, ones * (ones + 1)};
}

// A tie goes up however it was rounded, so that refining a noise cannot change its cells.
uint whole_cells(double frequency, double period, CellShape shape) {
  const double repeats = period * frequency / shape.length / shape.repeats_every * (1 + 1e-12);
  return shape.repeats_every * static_cast<uint>(std::clamp(std::round(repeats), 1.0, 0x1p23));
}

double next_zoom(double zoom, const NoiseParams& noise) {
  return std::min(zoom * noise.lacunarity, largest_zoom);
}

// One axis of one octave. The animation moves along the noise's own axes.
struct Span {
  std::int64_t origin, drift;
  double part_of_a_sample;
  double cosine;  // Of the angle between this axis of the samples and that of the lattice.
  double frequency, zoom, offset, shift;
  std::int64_t period, repeats;
  CellShape shape;
};

Placement placement_of(Fixed start, Fixed step, uint cells, uint first_index) {
  return {start.cell(), start.high(), start.low(), step.cell(),
          step.high(),  step.low(),   cells,       first_index};
}

std::pair<Placement, Axis> open_axis(const Span& span) {
  const double scale = span.zoom / span.shape.length;
  const double step = span.frequency * scale;
  const Fixed a_sample(step * span.cosine);
  const Fixed start = a_sample * span.origin + Fixed(step) * span.drift +
                      Fixed(span.offset * scale) + Fixed(span.shift + span.part_of_a_sample * step);
  return {placement_of(start, a_sample, 0, 0), {0, 0, static_cast<float>(step), 0}};
}

// The index wraps before it is scaled, so a period repeats to the bit.
std::pair<Placement, Axis> periodic_axis(const Span& span) {
  const double period = static_cast<double>(span.period) / static_cast<double>(span.repeats);
  const uint cells = whole_cells(span.frequency * span.zoom, period, span.shape);
  const uint coordinates = cells * span.shape.coordinates;
  const double step = cells / period;
  // As a number of samples, the offset moves every octave alike however each has snapped.
  const double samples = std::fmod(span.offset / span.frequency, period) + span.part_of_a_sample;
  const auto first_index =
      static_cast<uint>(((span.origin + span.drift) % span.period + span.period) % span.period);
  return {placement_of(Fixed(samples * step + span.shift),
                       Fixed::ratio(cells * span.repeats, span.period), cells, first_index),
          {coordinates, static_cast<float>(1.0 / coordinates), static_cast<float>(step), 0}};
}

// White noise hashes every bit of a position. With a cell for each sample no position is rounded,
// so a scattered point on a sample has that sample's value.
Span with_a_cell_a_sample(Span span) {
  span.offset = std::round(span.offset / span.frequency);
  span.frequency = span.zoom = 1;
  span.shift = 0;
  return span;
}

CoordinateTable coordinate_table(const NoiseSpace& space, Extent size, int octaves) {
  CoordinateTable table{};
  const std::array<uint, MAX_DIMENSIONS> samples{size.x, size.y, size.z, 1};
  for (int axis = 0; axis < space.dimensions; ++axis) {
    const uint count = (samples.at(axis) + STRIP_ROWS - 1) / STRIP_ROWS * STRIP_ROWS;
    table.axes[axis] = {table.per_octave, count, static_cast<uint>(space.period[axis]), 1};
    table.per_octave += count;
  }
  table.per_plane = table.per_octave * octaves;
  return table;
}

// The amplitudes add up to a hair under 1, which keeps the sum inside [-1, 1] without clipping.
void set_amplitudes(const NoiseParams& noise, NoiseArgs& args) {
  double total = 0;
  double amplitude = 1;
  for (int i = 0; i < noise.octaves; ++i, amplitude *= noise.gain) total += amplitude;
  amplitude =
      (noise.fractal == Fractal::billow ? -1 : 1) / total * (noise.octaves > 1 ? 0.999999 : 1);
  for (int i = 0; i < noise.octaves; ++i, amplitude *= noise.gain) {
    args.octaves[i].amplitude = static_cast<float>(amplitude);
  }
}

}  // namespace

int kernel_kind(const NoiseParams& noise, const NoiseSpace& space) {
  if (noise.hash == NoiseHash::classic) {
    if (noise.kind == NoiseKind::perlin) return CLASSIC_PERLIN;
    // The classic orientation has no period to offer.
    if (noise.kind == NoiseKind::simplex && !space.periodic()) return CLASSIC_SIMPLEX;
  }
  return static_cast<int>(noise.kind);
}

double effective_frequency(const NoiseParams& noise, const NoiseSpace& space, int axis) {
  const double period = space.period_along(axis);
  if (period == 0) return noise.frequency_along(axis);
  const CellShape shape = cell_shape(kernel_kind(noise, space), space.dimensions, axis);
  return whole_cells(noise.frequency_along(axis), period, shape) * shape.length / period;
}

void lay_out(const NoiseParams& noise, const NoiseSpace& space, const Region& region,
             glm::dvec4 drift, LocateArgs& locate, NoiseArgs& args) {
  const int kind = kernel_kind(noise, space);
  const bool classic = kind == CLASSIC_PERLIN || kind == CLASSIC_SIMPLEX;
  locate.table = args.table = coordinate_table(space, region.size, noise.octaves);
  const bool rotated = is_rotated(noise, space);
  if (rotated) args.table.cross_terms = 3 * args.table.per_plane;
  set_amplitudes(noise, args);

  double zoom = 1;
  for (int i = 0; i < noise.octaves; ++i, zoom = next_zoom(zoom, noise)) {
    Octave& octave = args.octaves[i];
    octave.periodic = space.periodic() ? 1 : 0;
    if (noise.erodes()) {
      octave.damping = static_cast<float>(0.4 * noise.erosion / (noise.frequency * zoom));
    }
    // Unshifted, the octaves would all be zero together at every point of the first one's lattice.
    Seeds shifts(0, i);
    Seeds seeds(noise.seed, i);
    for (int axis = 0; axis < space.dimensions; ++axis) {
      const double moved = rounded_drift(drift[axis]);
      Span span{.origin = region.origin[axis],
                .drift = static_cast<std::int64_t>(std::floor(moved)),
                .part_of_a_sample = moved - std::floor(moved),
                .cosine = rotated && axis < 2 ? noise.x_axis().x : 1,
                .frequency = noise.frequency_along(axis),
                .zoom = zoom,
                .offset = noise.offset[axis],
                .shift = i > 0 && !classic ? shifts.next_fraction() : 0,
                .period = space.period[axis],
                .repeats = space.repeats[axis],
                .shape = cell_shape(kind, space.dimensions, axis)};
      if (kind == WHITE) span = with_a_cell_a_sample(span);
      std::tie(locate.placements[i * MAX_DIMENSIONS + axis], octave.axes[axis]) =
          span.period != 0 ? periodic_axis(span) : open_axis(span);
      // Seed zero keeps the classic noises' published values.
      octave.axes[axis].seed = classic && noise.seed == 0 ? 0 : seeds.next();
    }
  }
}

void lay_out_cross_terms(const NoiseParams& noise, const NoiseSpace& space, const Region& region,
                         LocateArgs& locate) {
  locate.table.cross_terms = 3 * locate.table.per_plane;
  double zoom = 1;
  for (int i = 0; i < noise.octaves; ++i, zoom = next_zoom(zoom, noise)) {
    for (const int axis : {0, 1}) {
      const int other = 1 - axis;
      const double length = cell_shape(kernel_kind(noise, space), space.dimensions, other).length;
      const double sine = axis == 0 ? -noise.x_axis().y : noise.x_axis().y;
      const Fixed step(noise.frequency_along(other) * zoom / length * sine);
      locate.placements[i * MAX_DIMENSIONS + axis] =
          placement_of(step * region.origin[axis], step, 0, 0);
    }
  }
}

}  // namespace spindrift
