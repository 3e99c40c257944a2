#include "simulations/noise/noise_kernel.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "declared/noise/cellular_grid.h"
#include "declared/noise/cubic_grid.h"
#include "declared/noise/eroded_cubic_grid.h"
#include "declared/noise/eroded_simplex_grid.h"
#include "declared/noise/points.h"
#include "declared/noise/simplex_grid.h"
#include "declared/noise/smooth_grid.h"
#include "declared/noise/warped_grid.h"

namespace spindrift {
namespace {

bool has_walk(const NoiseParams& noise, int kind, int dimensions) {
  if (dimensions == 1) return false;
  if (kind == SMOOTH || (kind == SIMPLEX && noise.erodes())) return dimensions < 4;
  return kind <= CELLULAR;
}

// How many of the first octaves are best taken by walking down a grid's columns. In the rest the
// rows are too far apart to share a level, or for simplex to gain by it. Eroded octaves depend on
// one another, so they all go the way that suits most.
uint walked_octaves(const NoiseParams& noise, const NoiseArgs& args) {
  const float finest = noise.kind == NoiseKind::simplex ? 0.7F : FINEST_WALK;
  int count = 0;
  while (count < noise.octaves && args.octaves[count].axes[1].cells_a_sample < finest) ++count;
  if (noise.erodes()) return 2 * count > noise.octaves ? noise.octaves : 0;
  return count;
}

// Mesa's software renderer ends a shader's loops after 65,535 turns in all, and a desktop's
// watchdog ends a long launch. Only cellular noise comes near either.
uint octaves_a_pass(const NoiseParams& noise, int dimensions) {
  if (noise.kind != NoiseKind::cellular || dimensions < 3) return MAX_OCTAVES;
  return dimensions == 3 ? 8 : 2;
}

int sought(CellResult result) {
  if (result == CellResult::f1) return NEAREST_DISTANCE;
  return result == CellResult::value ? NEAREST_KEY : TWO_DISTANCES;
}

}  // namespace

float fold_of(const NoiseParams& noise) {
  if (noise.fractal == Fractal::pingpong) return static_cast<float>(noise.folds / 2);
  return noise.fractal == Fractal::ridged || noise.fractal == Fractal::billow ? 0.5F : 0;
}

NoiseKernel::NoiseKernel(const NoiseParams& noise, const NoiseSpace& space, const NoiseArgs& args,
                         Use use)
    : noise_(noise),
      dimensions_(space.dimensions),
      kind_(kernel_kind(noise, space)),
      is_periodic_(space.periodic()),
      gradients_(use == Use::gradients || noise.erodes()),
      end_octave_(
          std::min<uint>(args.first_octave + octaves_a_pass(noise, dimensions_), noise.octaves)) {
  if (use != Use::grid || args.table.cross_terms > 0) return;
  const uint walked = args.displaced_axes == 0 && has_walk(noise, kind_, dimensions_)
                          ? walked_octaves(noise, args)
                          : 0;
  if (args.first_octave < walked) {
    way_ = kind_ == CELLULAR ? Way::cellular_walk : gradients_ ? Way::eroded_walk : Way::walk;
    end_octave_ = std::min(end_octave_, walked);
  } else if (kind_ <= SIMPLEX && dimensions_ > 1 && !gradients_ && !is_periodic_) {
    way_ = Way::warped_rows;
  }
}

template <class Function>
auto NoiseKernel::with_kernel(const Function& function) const {
  namespace noise = kernels::noise;
  const bool folded = fold_of(noise_) != 0;
  switch (way_) {
    case Way::walk:
      if (kind_ == SIMPLEX) return function(noise::simplex_grid({dimensions_, folded}));
      if (kind_ == SMOOTH) return function(noise::smooth_grid({dimensions_, folded}));
      return function(noise::cubic_grid({dimensions_, kind_, folded}));
    case Way::eroded_walk:
      if (kind_ <= PERLIN) return function(noise::eroded_cubic_grid({dimensions_, kind_}));
      return function(noise::eroded_simplex_grid({dimensions_, kind_}));
    case Way::cellular_walk:
      return function(noise::cellular_grid({dimensions_, static_cast<int>(noise_.metric),
                                            sought(noise_.cell_result), is_periodic_}));
    case Way::warped_rows: return function(noise::warped_grid({dimensions_, kind_}));
    case Way::points: return function(noise::points({dimensions_, kind_, gradients_}));
  }
  std::unreachable();
}

KernelId NoiseKernel::id() const {
  return with_kernel([](KernelId id) { return id; });
}

uint NoiseKernel::rows_an_item(const BackendInfo& device, Extent size) const {
  if (way_ == Way::points) return 1;
  if (way_ == Way::warped_rows) return WARPED_ROWS;
  if (way_ == Way::walk && (kind_ <= PERLIN || !device.gpu)) return STRIP_ROWS;
  // Longer strips share more, but a GPU needs many items to be busy.
  const std::size_t rows = std::bit_floor(size.volume() >> (device.gpu ? 16 : 10));
  if (way_ == Way::cellular_walk)
    return std::clamp<std::size_t>(rows, device.gpu ? 4 : 16, CELLULAR_ROWS);
  return std::clamp<std::size_t>(rows, way_ == Way::walk ? 4 : 16, STRIP_ROWS);
}

void NoiseKernel::launch(Backend& backend, Extent items, const NoiseArgs& args,
                         const Buffers& buffers) const {
  const auto& [coordinates, samples, gradients, moves] = buffers;
  with_kernel([&]<class Named>(const TypedKernel<NoiseArgs, Named>& kernel) {
    // A kernel on a grid takes the coordinates twice, as two types.
    if constexpr (std::same_as<Named, kernels::noise::points_buffers>) {
      backend.launch(kernel, items, args,
                     {coordinates, samples, gradients, moves[0], moves[1], moves[2], moves[3]});
    } else if constexpr (std::same_as<Named, kernels::noise::warped_grid_buffers>) {
      backend.launch(kernel, items, args,
                     {coordinates, coordinates, samples, moves[0], moves[1], moves[2]});
    } else {
      backend.launch(kernel, items, args, {coordinates, coordinates, samples});
    }
  });
}

}  // namespace spindrift
