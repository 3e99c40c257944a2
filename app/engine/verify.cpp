#include "engine/verify.h"

#include <algorithm>
#include <cstring>
#include <glm/gtc/matrix_transform.hpp>
#include <limits>

#include "engine/flow.h"
#include "engine/grains.h"
#include "engine/layered_noise.h"
#include "prelude/host.h"

#include "common/fma_probe_args.h"
#include "particles/light.h"

namespace spindrift {
namespace {

// Each check covers a region near the origin and one a trillion samples out.
Check check_noise(Backend& backend, std::string name, const NoiseStack& stack) {
  Check check{std::move(name), {}};
  LayeredNoise noise(backend);
  for (const Region& region :
       {Region{{-300, -200, 0, 0}, {521, 133, 2}},
        Region{{1'000'000'000'000, -1'000'000'000'000, 77, 5}, {133, 69, 3}}}) {
    const auto buffer = backend.allocate(region.size.volume() * sizeof(float));
    noise.fill({stack, region, 11.3}, *buffer);
    std::ranges::copy(read_all<float>(backend, *buffer), std::back_inserter(check.values));
  }
  return check;
}

void check_noises(Backend& backend, std::vector<Check>& checks) {
  NoiseStack stack;
  NoiseParams& noise = stack.layers[0].noise;
  noise.frequency = 0.011;
  noise.lacunarity = 2.3;
  noise.seed = 7;
  for (std::size_t kind = 0; kind < noise_kind_names.size(); ++kind) {
    noise.kind = static_cast<NoiseKind>(kind);
    checks.push_back(check_noise(backend, std::string(noise_kind_names.at(kind)), stack));
  }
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
}

// A particle on a pixel's edge may land on either side, so compare blocks of the picture.
Check summarise_light(std::vector<std::uint64_t> pixels) {
  constexpr std::size_t blocks = 16;
  std::array<double, blocks> sums{};
  double total = 0;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const auto low = static_cast<uint>(pixels[i]);
    const auto high = static_cast<uint>(pixels[i] >> 32);
    const double light = LIGHT_RED(low) + LIGHT_GREEN(low, high) + LIGHT_BLUE(high);
    sums.at(i * blocks / pixels.size()) += light;
    total += light;
  }
  Check check{"splats", {}, std::move(pixels), 1e-4};
  for (const double sum : sums) check.values.push_back(static_cast<float>(sum / total));
  return check;
}

void check_flow(Backend& backend, std::vector<Check>& checks) {
  FlowParams params;
  params.count = 200'003;
  params.emitter = {.shape = EmitterShape::sphere, .velocity = {0, 1, 0}, .scatter = 0.5};
  params.forces = {
      .inertia = 0.1, .gravity = {0, -1, 0}, .vortex = 0.5, .obstacle = {0.5, {1.4, 0, 0}}};
  params.forces.attractors[1].strength = 0.3;
  params.octaves = 3;
  params.lifetime = 0.5;
  Lens lens{
      .size = {320, 200}, .brightness = 0.5F, .eye = {0, 0, 3}, .aperture = 0.05F, .focus = 3};
  lens.to_clip = glm::translate(glm::frustum(-0.8F, 0.8F, -0.5F, 0.5F, 1.0F, 9.0F), {0, 0, -3});

  Flow flow;
  flow.configure(backend, params);
  const auto light = backend.allocate(Flow::light_bytes(lens.size));
  flow.step(fixed_step, lens, std::array{light.get()});
  checks.push_back(
      {"particles", read_all<float>(backend, *flow.particles().slabs().front().states)});
  checks.push_back(summarise_light(read_all<std::uint64_t>(backend, *light)));
}

void check_grains(Backend& backend, std::vector<Check>& checks) {
  Grains grains;
  grains.configure(
      backend,
      {.count = 20'011, .start = GrainStart::scattered, .attraction = 0.01, .stir = 0.005});
  grains.advance(fixed_step);
  Check& check = checks.emplace_back(Check{"grains", {}});
  grains.read_positions([&](std::span<const glm::vec3> positions) {
    for (const glm::vec3 at : positions)
      check.values.insert(check.values.end(), {at.x, at.y, at.z});
  });
}

}  // namespace

bool fuses_fma(Backend& backend) {
  // The product is 1 - 2^-26, which a multiplication on its own rounds to 1.
  const FmaProbeArgs args{1 + 0x1p-13F, 1 - 0x1p-13F, -1};
  const auto result = backend.allocate(sizeof(float));
  backend.launch(backend.kernel({"common/fma_probe.h"}), {}, args, {result.get()});
  return read_all<float>(backend, *result).front() != 0;
}

Results run_checks(Backend& backend) {
  Results results{fuses_fma(backend), {}};
  check_noises(backend, results.checks);
  check_flow(backend, results.checks);
  check_grains(backend, results.checks);
  return results;
}

std::vector<Comparison> compare(const Results& results, const Results& reference) {
  std::vector<Comparison> comparisons;
  for (std::size_t i = 0; i < results.checks.size(); ++i) {
    const Check& ours = results.checks[i];
    const Check& theirs = reference.checks.at(i);
    Comparison comparison{ours.name};
    for (std::size_t j = 0; j < ours.values.size(); ++j) {
      double difference = std::abs(ours.values[j] - theirs.values.at(j));
      if (std::isnan(difference)) difference = std::numeric_limits<double>::infinity();
      comparison.largest_difference = std::max(comparison.largest_difference, difference);
    }
    comparison.identical =
        comparison.largest_difference == 0 && ours.bits == theirs.bits &&
        std::memcmp(ours.values.data(), theirs.values.data(), ours.values.size() * 4) == 0;
    comparison.passed = results.fused && reference.fused
                            ? comparison.identical
                            : comparison.largest_difference <= ours.tolerance;
    comparisons.push_back(comparison);
  }
  return comparisons;
}

}  // namespace spindrift
