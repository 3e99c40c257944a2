#include "simulations/noise/check.h"

#include <algorithm>

#include "simulations/noise/layered_noise.h"

namespace spindrift {
namespace {

// Each check covers a region near the origin and one a trillion samples out.
Check check_noise(Backend& backend, std::string name, const NoiseStack& stack) {
  Check check{std::move(name), {}};
  ScratchPool memory(backend);
  LayeredNoise noise(memory);
  for (const Region& region :
       {Region{{-300, -200, 0, 0}, {521, 133, 2}},
        Region{{1'000'000'000'000, -1'000'000'000'000, 77, 5}, {133, 69, 3}}}) {
    const auto buffer = backend.allocate(region.size.volume() * sizeof(float));
    noise.fill({stack, region, 11.3}, *buffer);
    std::ranges::copy(read_all<float>(backend, *buffer), std::back_inserter(check.values));
  }
  return check;
}

}  // namespace

std::vector<Check> check_noises(const SimulationType& /*type*/, Backend& backend) {
  std::vector<Check> checks;
  NoiseStack stack;
  NoiseParams& noise = stack.layers[0].noise;
  noise.frequency = 0.011;
  noise.lacunarity = 2.3;
  noise.seed = 7;
  for (std::size_t kind = 0; kind < noise_kind_names.size(); ++kind) {
    noise.kind = static_cast<NoiseKind>(kind);
    checks.push_back(check_noise(backend, std::string(noise_kind_names.at(kind)), stack));
  }
  noise.kind = NoiseKind::cellular;
  noise.cell_result = CellResult::f2_minus_f1;
  noise.metric = Metric::manhattan;
  checks.push_back(check_noise(backend, "cell borders", stack));
  noise.kind = NoiseKind::simplex;
  noise.hash = NoiseHash::classic;
  checks.push_back(check_noise(backend, "classic simplex", stack));

  // Few octaves, because a warp or a terrace magnifies what an unfused fma gets wrong.
  stack.space.period = {200, 150, 40, 0};
  noise = {.kind = NoiseKind::simplex,
           .frequency = 0.02,
           .octaves = 3,
           .fractal = Fractal::eroded,
           .warp = 0.3};
  stack.layers[1] = {.present = true,
                     .noise = {.frequency = 0.03, .octaves = 2, .fractal = Fractal::ridged},
                     .blend = Blend::smooth_max,
                     .curve = 0.2,
                     .terraces = 3};
  stack.layers[2] = {
      .present = true,
      .noise = {.frequency = 0.01, .octaves = 2, .fractal = Fractal::billow, .warp = 0.3},
      .strength = 0.3};
  checks.push_back(check_noise(backend, "warped, tiled layers", stack));

  stack = {};
  stack.layers[0] = {
      .present = true,
      .noise = {.frequency = 0.02, .octaves = 2, .scale = {2, 1, 1, 1}, .rotation = 30},
      .name = "hills"};
  stack.layers[1] = {.present = true,
                     .source = LayerSource::radial,
                     .figure = {.centre = {-0.5, -0.5, 0}, .size = 0.2},
                     .masking = {.layer = "hills", .where = Masking::Where::slope, .softness = 1},
                     .warp_by = "hills",
                     .push = {0.01, 0.01, 0}};
  stack.height = 20;
  checks.push_back(check_noise(backend, "shapes and masks", stack));
  return checks;
}

}  // namespace spindrift
