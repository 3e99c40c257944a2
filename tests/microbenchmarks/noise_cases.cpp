#include "cases.h"
#include "simulations/noise/layered_noise.h"

namespace spindrift::bench {
namespace {

struct Grid {
  std::string_view name;
  std::string_view assignments;  // Over 8 octaves of 3D Perlin from a frequency of 1/500.
  Extent size{4096, 4096};
  double h100_target_ms = 0;
};

constexpr std::array grids{
    Grid{"noise, perlin", "", {4096, 4096}, 0.135},
    Grid{"noise, perlin, one octave", "noise.octaves=1", {4096, 4096}, 0.03},
    Grid{"noise, simplex", "noise.kind=simplex", {4096, 4096}, 0.275},
    Grid{"noise, simplex from 1/50", "noise.kind=simplex noise.frequency=0.02", {4096, 4096}, 0.57},
    Grid{"noise, cellular", "noise.kind=cellular", {4096, 4096}, 0.7},
    Grid{"noise, cellular value", "noise.kind=cellular noise.cells=value", {4096, 4096}, 0.89},
    Grid{"noise, cellular f2-f1", "noise.kind=cellular noise.cells=f2-f1", {4096, 4096}, 1.38},
    Grid{"noise, cellular manhattan",
         "noise.kind=cellular noise.distance=manhattan",
         {4096, 4096},
         1.33},
    Grid{"noise, perlin warped", "noise.warp=1", {4096, 4096}, 0.83},
    Grid{"noise, simplex warped", "noise.kind=simplex noise.warp=1", {4096, 4096}, 0.94},
    Grid{"noise, value", "noise.kind=value"},
    Grid{"noise, smooth", "noise.kind=smooth"},
    Grid{"noise, white", "noise.kind=white"},
    Grid{"noise, cellular manhattan f2",
         "noise.kind=cellular noise.distance=manhattan noise.cells=f2"},
    Grid{"noise, cellular chebyshev", "noise.kind=cellular noise.distance=chebyshev"},
    Grid{"noise, cellular warped", "noise.kind=cellular noise.warp=1"},
    Grid{"noise, perlin classic", "noise.hash=classic"},
    Grid{"noise, perlin ridged", "noise.fractal=ridged"},
    Grid{"noise, perlin eroded", "noise.fractal=eroded"},
    Grid{"noise, simplex eroded", "noise.kind=simplex noise.fractal=eroded"},
    Grid{"noise, simplex eroded 2D", "noise.kind=simplex noise.fractal=eroded noise.dimensions=2"},
    Grid{"noise, perlin warped 2D", "noise.warp=1 noise.dimensions=2"},
    Grid{"noise, perlin warped and tiled", "noise.warp=1 noise.period=4096"},
    Grid{"noise, simplex tiled", "noise.kind=simplex noise.period=4096"},
    Grid{"noise, three layers", "layer2.kind=simplex layer2.blend=max layer3.kind=cellular"},
    Grid{"noise, perlin 2D", "noise.dimensions=2"},
    Grid{"noise, simplex 2D", "noise.dimensions=2 noise.kind=simplex"},
    Grid{"noise, perlin 4D", "noise.dimensions=4"},
    Grid{"noise, simplex 4D", "noise.dimensions=4 noise.kind=simplex"},
    Grid{"noise, cellular 4D", "noise.dimensions=4 noise.kind=cellular"},
    Grid{"noise, perlin, frequency 0.7", "noise.frequency=0.7"},
    Grid{"noise, simplex, frequency 0.7", "noise.kind=simplex noise.frequency=0.7"},
    Grid{"noise, cellular, frequency 0.7", "noise.kind=cellular noise.frequency=0.7"},
    Grid{"noise, perlin 4033x4033", "", {4033, 4033}},
    Grid{"noise, perlin 255x255x255", "", {255, 255, 255}},
    Grid{"noise, perlin 33x33x33", "", {33, 33, 33}},
};

Work prepare(Backend& backend, const Grid& grid) {
  NoiseFrame view;
  view.stack = params_with<NoiseStack>(grid.assignments);
  view.region.size = grid.size;
  const std::shared_ptr<Buffer> samples = backend.allocate(grid.size.volume() * sizeof(float));
  return [view, samples, memory = std::make_shared<ScratchPool>(backend)]() mutable {
    ++view.drift;
    LayeredNoise(*memory).fill(view, *samples);
  };
}

}  // namespace

void add_noise_cases(std::vector<Case>& cases) {
  for (const Grid& grid : grids) {
    cases.push_back({grid.name, [&grid](Backend& backend) { return prepare(backend, grid); },
                     grid.h100_target_ms});
  }
}

}  // namespace spindrift::bench
