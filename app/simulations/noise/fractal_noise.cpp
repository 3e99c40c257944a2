#include "simulations/noise/fractal_noise.h"

#include <algorithm>
#include <utility>

#include "declared/noise/difference.h"
#include "declared/noise/locate.h"
#include "declared/noise/rotate.h"
#include "simulations/bands.h"
#include "simulations/noise/noise_kernel.h"
#include "simulations/seed.h"

namespace spindrift {
namespace {

// Samples times octaves. A desktop's watchdog ends a launch that takes seconds.
constexpr std::size_t most_work_a_launch = 1 << 28;

int warped_axes(const NoiseParams& noise, const NoiseSpace& space) {
  return noise.warp > 0 ? std::min(space.dimensions, 3) : 0;
}

// What pushes the samples along one axis.
NoiseParams warp_noise(const NoiseParams& noise, int axis) {
  Seeds seeds(noise.seed, MAX_OCTAVES + axis);
  NoiseParams warp{.frequency = noise.frequency * noise.warp_frequency,
                   .octaves = noise.warp_octaves,
                   .seed = seeds.next(),
                   .offset = noise.offset * noise.warp_frequency,
                   .scale = noise.scale,
                   .rotation = noise.rotation};
  // Perlin noise is zero on its lattice, so the axes must not share one.
  for (int i = 0; i < MAX_DIMENSIONS; ++i) warp.offset[i] += seeds.next_fraction();
  return warp;
}

// The distance that all but about one sample in 100,000 stay under, measured with full jitter.
// Euclidean f1 stops at 1, which up to one in 1,000 reach: its walk looks no farther.
float longest_distance(const NoiseParams& noise, int dimensions) {
  using ByDimension = std::array<float, MAX_DIMENSIONS>;
  using ByResult = std::array<ByDimension, 3>;  // f1, f2, f2 - f1
  constexpr std::array<ByResult, 3> by_metric{{
      {{{1, 1, 1, 1}, {1.5, 1.35, 1.23, 1.17}, {1.5, 1.2, 1.01, 0.91}}},
      {{{1, 1.5, 1.7, 1.85}, {1.5, 1.71, 1.83, 1.96}, {1.5, 1.5, 1.5, 1.52}}},
      {{{1, 0.96, 0.9, 0.83}, {1.5, 1.26, 1.03, 0.9}, {1.5, 1.11, 0.84, 0.69}}},
  }};
  if (noise.cell_result == CellResult::value) return 1;
  return by_metric.at(static_cast<int>(noise.metric))
      .at(static_cast<int>(noise.cell_result))
      .at(dimensions - 1);
}

Cells cells_of(const NoiseParams& noise, int dimensions) {
  const float longest = longest_distance(noise, dimensions);
  const auto jitter = static_cast<float>(noise.jitter);
  return {.metric = static_cast<uint>(noise.metric),
          .result = static_cast<uint>(noise.cell_result),
          .jitter = jitter * 0x1p-32F,
          .reach = jitter / 2,
          .longest = longest,
          .scale = 2 / longest,
          .unused0 = 0,
          .unused1 = 0};
}

glm::dvec4 along(int axis, double distance) {
  glm::dvec4 vector(0);
  vector[axis] = distance;
  return vector;
}

// How many samples to each side a central difference looks: about a 200th of the finest cell, where
// the noise's curvature and a float's rounding cost about the same.
double difference_step(const NoiseParams& noise, const NoiseSpace& space, int axis) {
  const double finest =
      effective_frequency(noise, space, axis) * std::pow(noise.lacunarity, noise.octaves - 1);
  return std::ldexp(1.0, std::max(std::ilogb(1 / finest) - 7, -16));
}

}  // namespace

struct FractalNoise::Job {
  const NoiseParams& noise;
  const NoiseSpace& space;
  Domain domain;  // Its moves are along the noise's own axes.
  glm::dvec4 drift;
  Sampling results;
  // What multiplies the noise: a warp's reach in samples.
  double scale = 1;
  int table = 0;  // Jobs with different coordinate tables can run at the same time.
};

void FractalNoise::add_kernels(const NoiseParams& noise, const NoiseSpace& space, bool is_moved,
                               std::vector<KernelId>& ids) {
  ids.push_back(kernels::noise::locate());
  if (is_moved) ids.push_back(kernels::noise::rotate({.gradient = false}));
  LocateArgs locate{};
  NoiseArgs args{};
  lay_out(noise, space, {}, {}, locate, args);
  args.displaced_axes = is_moved || noise.warp > 0 ? 1 : 0;
  while (std::cmp_less(args.first_octave, noise.octaves)) {
    const NoiseKernel kernel(noise, space, args, NoiseKernel::Use::grid);
    ids.push_back(kernel.id());
    args.first_octave = kernel.end_octave();
  }
  if (noise.warp > 0) add_kernels(warp_noise(noise, 0), space, is_moved, ids);
}

void FractalNoise::fill(const NoiseParams& noise, const NoiseSpace& space, Domain domain,
                        double drift, Sampling results) {
  const Extent size = domain.region.size;
  const bool sloped = results.gradients != nullptr;
  const auto rotate = [&](const kernels::noise::rotate_buffers& buffers) {
    const glm::vec2 axis = noise.x_axis();
    backend_.launch(kernels::noise::rotate({.gradient = buffers.gradients != nullptr}), size,
                    {size.x, size.y, buffers.dy != nullptr ? 1U : 0U, axis.x, axis.y}, buffers);
  };
  if (is_rotated(noise, space) && domain.moved_axes() > 0) {
    Buffer* x = scratch_for(memory_, "rotated", 0, domain.count(), false).values;
    Buffer* y = scratch_for(memory_, "rotated", 1, domain.count(), false).values;
    rotate({std::exchange(domain.moves[0], x), std::exchange(domain.moves[1], y), x, y, nullptr});
  }

  // On a grid the warp is itself a grid of noise, and so takes the fast path.
  Job job{noise, space, domain, along(space.dimensions - 1, drift), results};
  const int warped = warped_axes(noise, space);
  std::array<Sampling, 3> pushes{};
  for (int axis = 0; axis < warped; ++axis) {
    const Sampling push = pushes.at(axis) =
        scratch_for(memory_, "warp", axis, domain.count(), sloped);
    run({warp_noise(noise, axis), space, domain, job.drift, push,
         noise.warp / noise.frequency_along(axis), 1 + axis});
    if (Buffer* moved = domain.moves.at(axis))
      add_box(backend_, {{moved}, size}, {{push.values}, size}, size);
    job.domain.moves.at(axis) = push.values;
  }

  if (sloped && noise.erodes()) {
    run_with_differences(job);
  } else {
    run(job);
  }
  if (!sloped) return;
  if (warped > 0) unwarp(backend_, std::span(pushes).first(warped), size.x, *results.gradients);
  if (is_rotated(noise, space)) rotate({nullptr, nullptr, nullptr, nullptr, results.gradients});
}

// Eroded noise is made of gradients, so its own would take second derivatives. The lattice moves
// and not the points, whose floats may be too coarse for so short a step.
void FractalNoise::run_with_differences(Job job) {
  Buffer* gradients = std::exchange(job.results.gradients, nullptr);
  run(job);

  const auto moved = [&](int axis, double distance, std::string_view name) {
    Job beside = job;
    beside.drift += along(axis, distance);
    beside.results.values = &memory_.at_least(name, 0, job.domain.count() * sizeof(float));
    run(beside);
    return beside.results.values;
  };
  for (int axis = 0; axis < job.space.dimensions; ++axis) {
    const double step = difference_step(job.noise, job.space, axis);
    backend_.launch(
        kernels::noise::difference(), job.domain.region.size,
        {.axis = static_cast<uint>(axis), .inverse_distance = static_cast<float>(0.5 / step)},
        {.ahead = *moved(axis, step, "ahead"),
         .behind = *moved(axis, -step, "behind"),
         .gradients = *gradients});
  }
}

void FractalNoise::run(const Job& job) {
  const NoiseParams& noise = job.noise;
  const int dimensions = job.space.dimensions;
  const bool scattered = job.domain.is_scattered;
  const Extent size = job.domain.region.size;
  const Region region{job.domain.region.origin, scattered ? Extent{} : size};
  LocateArgs locate{};
  NoiseArgs args{};
  lay_out(noise, job.space, region, job.drift, locate, args);
  if (scattered) locate.table.axes[0].stride = args.table.axes[0].stride = 0;

  Buffer& coordinates = memory_.at_least(
      "coordinates", job.table, sizeof(uint) * (args.table.cross_terms + 3 * args.table.per_plane));
  const uint longest_axis = std::ranges::max(args.table.axes, {}, &AxisEntries::count).count;
  backend_.launch(kernels::noise::locate(), {longest_axis, uint(dimensions), uint(noise.octaves)},
                  locate, {coordinates});
  if (args.table.cross_terms > 0) {
    lay_out_cross_terms(noise, job.space, region, locate);
    backend_.launch(kernels::noise::locate(), {longest_axis, 2, uint(noise.octaves)}, locate,
                    {coordinates});
  }

  for (Octave& octave : std::span(args.octaves).first(noise.octaves))
    octave.amplitude *= static_cast<float>(job.scale);
  args.cells = cells_of(noise, dimensions);
  args.displaced_axes = job.domain.moved_axes();
  args.writes_gradients = job.results.gradients != nullptr ? 1 : 0;
  args.fold = fold_of(noise);

  const auto use = !scattered                         ? NoiseKernel::Use::grid
                   : job.results.gradients == nullptr ? NoiseKernel::Use::points
                                                      : NoiseKernel::Use::gradients;
  for (; std::cmp_less(args.first_octave, noise.octaves); args.first_octave = args.end_octave) {
    const NoiseKernel kernel(noise, job.space, args, use);
    args.end_octave = kernel.end_octave();
    const std::size_t most_samples = most_work_a_launch / (args.end_octave - args.first_octave);
    for_each_band(Region{.size = size}, most_samples, 0, [&](const Region& band) {
      const glm::uvec4 first(band.origin);
      const uint rows = kernel.rows_an_item(backend_.info(), band.size);
      args.band = {size.x, size.y, first.y, first.y + band.size.y, first.z, rows, 0, 0};
      kernel.launch(backend_, {band.size.x, (band.size.y + rows - 1) / rows, band.size.z}, args,
                    {coordinates, *job.results.values, job.results.gradients, job.domain.moves});
    });
  }
}

}  // namespace spindrift
