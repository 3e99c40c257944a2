// Times the noise kernels alone, without the hand-over to OpenGL or any drawing.
//
//   spindrift_noise_bench BACKEND [WORD]    the cases whose name has WORD in it

#include <algorithm>

#include "compute/open.h"
#include "core/error.h"
#include "core/text.h"
#include "engine/layered_noise.h"
#include "gl/context.h"
#include "params/settings.h"

namespace spindrift {
namespace {

struct Bare : NoiseStack {
  static constexpr std::string_view scene = "noise";
};

struct Case {
  std::string_view name;
  std::string_view assignments;  // Over 8 octaves of 3D Perlin from a frequency of 1/500.
  Extent size{4096, 4096};
  double h100_target_ms = 0;
};

constexpr std::array cases{
    Case{"perlin", "", {4096, 4096}, 0.15},
    Case{"perlin, one octave", "noise.octaves=1", {4096, 4096}, 0.03},
    Case{"simplex", "noise.kind=simplex", {4096, 4096}, 0.5},
    Case{"cellular", "noise.kind=cellular", {4096, 4096}, 0.8},
    Case{"value", "noise.kind=value"},
    Case{"smooth", "noise.kind=smooth"},
    Case{"white", "noise.kind=white"},
    Case{"cellular f2-f1", "noise.kind=cellular noise.cells=f2-f1"},
    Case{"cellular manhattan", "noise.kind=cellular noise.distance=manhattan"},
    Case{"perlin classic", "noise.hash=classic"},
    Case{"perlin ridged", "noise.fractal=ridged"},
    Case{"perlin eroded", "noise.fractal=eroded"},
    Case{"perlin warped", "noise.warp=1"},
    Case{"simplex warped", "noise.kind=simplex noise.warp=1"},
    Case{"simplex tiled", "noise.kind=simplex noise.period=4096"},
    Case{"three layers", "layer2.kind=simplex layer2.blend=max layer3.kind=cellular"},
    Case{"perlin 2D", "noise.dimensions=2"},
    Case{"simplex 2D", "noise.dimensions=2 noise.kind=simplex"},
    Case{"perlin 4D", "noise.dimensions=4"},
    Case{"simplex 4D", "noise.dimensions=4 noise.kind=simplex"},
    Case{"cellular 4D", "noise.dimensions=4 noise.kind=cellular"},
    Case{"perlin, frequency 0.7", "noise.frequency=0.7"},
    Case{"simplex, frequency 0.7", "noise.kind=simplex noise.frequency=0.7"},
    Case{"cellular, frequency 0.7", "noise.kind=cellular noise.frequency=0.7"},
    Case{"perlin 4033x4033", "", {4033, 4033}},
    Case{"perlin 255x255x255", "", {255, 255, 255}},
    Case{"perlin 33x33x33", "", {33, 33, 33}},
};

// The median of at least five rounds, and of as many as fit in a fifth of a second. A round is
// several fills, so that a GPU is not kept waiting for the host.
double median_ms(Backend& backend, const Case& work) {
  Settings settings(schema_of<Bare>());
  for (const std::string_view assignment : split(work.assignments, ' ')) {
    if (!assignment.empty()) settings.assign(assignment);
  }
  NoiseView view{settings.as<NoiseStack>(), {.size = work.size}};
  const auto samples = backend.allocate(work.size.volume() * sizeof(float));
  LayeredNoise noise(backend);
  const auto start = backend.make_timestamp();
  const auto end = backend.make_timestamp();
  const int fills = backend.info().gpu ? 10 : 1;

  noise.fill(view, *samples);
  std::vector<double> rounds;
  for (const auto began = Clock::now();
       rounds.size() < 5 || milliseconds(Clock::now() - began) < 200;) {
    start->mark();
    for (int i = 0; i < fills; ++i, ++view.drift) noise.fill(view, *samples);
    end->mark();
    backend.finish();
    rounds.push_back(end->ms_since(*start) / fills);
  }
  std::ranges::sort(rounds);
  return rounds[rounds.size() / 2];
}

void run(std::string_view name, std::string_view word) {
  const auto* kind =
      std::ranges::find(backend_kinds, name, [](BackendKind each) { return name_of(each); });
  if (kind == backend_kinds.end())
    throw InputError("usage: spindrift_noise_bench cuda|opencl|gl|cpu [WORD]");
  const auto context = *kind == BackendKind::gl ? gl::open_headless(0) : nullptr;
  const auto backend = open_backend(*kind, {});
  fmt::print("{} on {} ({})\n", name, backend->info().device, backend->info().driver);
  for (const Case& work : cases) {
    if (work.name.find(word) == std::string_view::npos) continue;
    const bool has_target = *kind == BackendKind::cuda && work.h100_target_ms > 0;
    fmt::print("{:<26}{:9.3f} ms{}\n", work.name, median_ms(*backend, work),
               has_target ? fmt::format("   target on an H100: {}", work.h100_target_ms) : "");
  }
}

}  // namespace
}  // namespace spindrift

int main(int argc, char** argv) try {
  spindrift::run(argc > 1 ? argv[1] : "", argc > 2 ? argv[2] : "");
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
