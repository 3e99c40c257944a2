#include "engine/noise_grid.h"

#include <algorithm>
#include <optional>

#include "core/error.h"
#include "engine/seed.h"
#include "prelude/host.h"

#include "noise/args.h"

namespace spindrift {
namespace {

constexpr KernelId locate_kernel{"noise/locate.h", 0, row_group_size};

bool erodes(const NoiseParams& noise) {
  return noise.fractal == Fractal::eroded && noise.has_gradient();
}

float fold_of(const NoiseParams& noise) {
  if (noise.fractal == Fractal::pingpong) return static_cast<float>(noise.folds / 2);
  return noise.fractal == Fractal::ridged || noise.fractal == Fractal::billow ? 0.5F : 0;
}

// The kernel that walks down a grid's columns, if this noise has one.
std::optional<KernelId> walk_kernel(const NoiseParams& noise, const NoiseSpace& space) {
  if (space.dimensions == 1 || noise.warp > 0 || erodes(noise)) return std::nullopt;
  const int variant = 2 * (space.dimensions - 2) + (fold_of(noise) != 0 ? 1 : 0);
  const int kind = kernel_kind(noise, space);
  if (kind == VALUE || kind == PERLIN)
    return {{"noise/cubic_grid.h", variant + 6 * kind, row_group_size}};
  if (kind == SIMPLEX || (kind == SMOOTH && space.dimensions < 4))
    return {{"noise/simplex_grid.h", variant + 6 * (kind - SIMPLEX), row_group_size}};
  if (kind == CELLULAR && noise.metric == Metric::euclidean &&
      noise.cell_result == CellResult::f1) {
    return {{"noise/cellular_grid.h", variant, row_group_size}};
  }
  return std::nullopt;
}

KernelId point_kernel(const NoiseParams& noise, const NoiseSpace& space, bool gradients) {
  const int variant =
      space.dimensions - 1 + (gradients || erodes(noise) ? 4 : 0) + 8 * kernel_kind(noise, space);
  return {"noise/points.h", variant, row_group_size};
}

// What pushes the samples along one axis.
NoiseParams warp_noise(const NoiseParams& noise, int axis) {
  Seeds seeds(noise.seed, MAX_OCTAVES + axis);
  NoiseParams warp{.frequency = noise.frequency * noise.warp_frequency,
                   .octaves = noise.warp_octaves,
                   .seed = seeds.next(),
                   .offset = noise.offset * noise.warp_frequency};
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

// Mesa's software renderer ends a shader's loops after 65,535 turns in all, and a desktop's
// watchdog ends a long launch. Only cellular noise comes near either.
uint octaves_a_pass(const NoiseParams& noise, int dimensions) {
  if (noise.kind != NoiseKind::cellular || dimensions < 3) return MAX_OCTAVES;
  return dimensions == 3 ? 8 : 2;
}

}  // namespace

struct NoiseGrid::Job {
  const NoiseParams& noise;
  const NoiseSpace& space;
  Region region;
  double drift = 0;
  Buffer& samples;
  // What multiplies the noise: a warp's reach in samples.
  double scale = 1;
  std::array<Buffer*, 4> displacements{};
  std::uint32_t scattered_points = 0;
  Buffer* gradients = nullptr;
};

void NoiseGrid::add_kernels(const NoiseParams& noise, const NoiseSpace& space,
                            std::vector<KernelId>& kernels) {
  kernels.push_back(locate_kernel);
  kernels.push_back(walk_kernel(noise, space).value_or(point_kernel(noise, space, false)));
  if (noise.warp > 0) add_kernels(warp_noise(noise, 0), space, kernels);
}

void NoiseGrid::fill(const NoiseParams& noise, const NoiseSpace& space, const Region& region,
                     double drift, Buffer& samples) {
  Job job{noise, space, region, drift, samples};
  // The warp is itself a grid of noise, and so takes the fast path.
  const int warped_axes = noise.warp > 0 ? std::min(space.dimensions, 3) : 0;
  for (int axis = 0; axis < warped_axes; ++axis) {
    Buffer& pushes = warps_.at(axis).at_least(backend_, region.size.volume() * sizeof(float));
    run({warp_noise(noise, axis), space, region, drift, pushes, noise.warp / noise.frequency});
    job.displacements.at(axis) = &pushes;
  }
  run(job);
}

void NoiseGrid::sample(const NoiseParams& noise, const NoiseSpace& space, const Points& points,
                       Buffer& values, Buffer* gradients) {
  if (gradients != nullptr && (!noise.has_gradient() || erodes(noise))) {
    throw InputError(
        "only value, perlin, simplex and smooth noise have gradients, and not when eroded");
  }
  if (points.count == 0) return;
  run({noise, space, {points.origin, {}}, 0, values, 1, points.axes, points.count, gradients});
}

void NoiseGrid::run(const Job& job) {
  const NoiseParams& noise = job.noise;
  const Extent size = job.region.size;
  LocateArgs locate{};
  NoiseArgs args{};
  lay_out(noise, job.space, job.region, job.drift, locate, args);

  Buffer& ticks = ticks_.at_least(backend_, 3 * sizeof(uint) * args.table.per_plane);
  const uint longest_axis = std::ranges::max(args.table.axes, {}, &TickRange::count).count;
  backend_.launch(backend_.kernel(locate_kernel),
                  {longest_axis, uint(job.space.dimensions), uint(noise.octaves)}, locate,
                  {&ticks});

  for (Octave& octave : std::span(args.octaves).first(noise.octaves))
    octave.amplitude *= static_cast<float>(job.scale);
  args.cells = {static_cast<uint>(noise.metric), static_cast<uint>(noise.cell_result),
                static_cast<float>(noise.jitter * 0x1p-32),
                longest_distance(noise, job.space.dimensions)};
  args.width = size.x;
  args.height = size.y;
  args.displaced_axes = std::ranges::find(job.displacements, nullptr) - job.displacements.begin();
  args.scattered = job.scattered_points > 0 ? 1 : 0;
  args.writes_gradients = job.gradients != nullptr ? 1 : 0;
  args.fold = fold_of(noise);

  const auto walk = args.scattered != 0 ? std::nullopt : walk_kernel(noise, job.space);
  Kernel& kernel =
      backend_.kernel(walk.value_or(point_kernel(noise, job.space, job.gradients != nullptr)));
  const auto& [dx, dy, dz, dw] = job.displacements;
  while (std::cmp_less(args.end_octave, noise.octaves)) {
    args.first_octave = args.end_octave;
    args.end_octave = std::min<uint>(args.end_octave + octaves_a_pass(noise, job.space.dimensions),
                                     noise.octaves);
    if (walk) {
      const Extent strips{size.x, (size.y + STRIP_ROWS - 1) / STRIP_ROWS, size.z};
      backend_.launch(kernel, strips, args, {&ticks, &ticks, &job.samples});
    } else {
      backend_.launch(kernel, args.scattered != 0 ? Extent{job.scattered_points} : size, args,
                      {&ticks, &job.samples, job.gradients, dx, dy, dz, dw});
    }
  }
}

}  // namespace spindrift
