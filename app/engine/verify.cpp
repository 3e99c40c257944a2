#include "engine/verify.h"

#include <algorithm>
#include <cstring>
#include <glm/gtc/matrix_transform.hpp>
#include <limits>

#include "declared/common/fma_probe.h"
#include "engine/flow.h"
#include "engine/grains.h"
#include "engine/layered_noise.h"
#include "engine/user_kernels.h"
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

  Flow fast;
  fast.configure(backend, {.count = 20'011, .speed = 1, .octaves = 2, .forces = {}, .emitter = {}});
  fast.advance(fixed_step);
  checks.push_back(
      {"fast particles", read_all<float>(backend, *fast.particles().slabs().front().states)});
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

std::vector<float> field_of(Backend& backend, const UserKernel& kernel) {
  NoiseView view{.stack = {}, .region = {{-20, -20, 0, 0}, {301, 203}}, .seconds = 1.7};
  view.stack.kernel = kernel;
  view.stack.layers[0].noise.frequency = 0.0137;
  const auto samples = backend.allocate(view.region.size.volume() * sizeof(float));
  LayeredNoise(backend).fill(view, *samples);
  return read_all<float>(backend, *samples);
}

// From -2 to 2, evenly spread.
glm::vec4 probe(int index) {
  return glm::fract(glm::dvec4(0.8566748839, 0.7338918566, 0.6287067210, 0.5385972572) *
                    (index + 0.5)) *
             4.0 -
         2.0;
}

constexpr int probe_count = 20'011;

std::vector<float> forces_of(Backend& backend, const UserKernel& kernel) {
  std::vector<glm::vec3> places(probe_count);
  for (int i = 0; i < probe_count; ++i) places[i] = probe(i);
  const FlowParams params{.speed = 0, .forces = {}, .emitter = {}, .kernel = kernel};
  std::vector<float> values;
  for (const glm::vec3 force :
       FlowField::after(params, 100 * fixed_step).velocities(backend, places)) {
    values.insert(values.end(), {force.x, force.y, force.z});
  }
  return values;
}

std::vector<float> applied(Backend& backend, const UserKernel& kernel) {
  std::vector<float> inputs(probe_count);
  std::array<std::unique_ptr<Buffer>, 4> arrays;
  for (int axis = 0; auto& array : arrays) {
    for (int i = 0; i < probe_count; ++i) inputs[i] = probe(i)[axis];
    write_all(backend, *(array = backend.allocate(std::span(inputs).size_bytes())), inputs);
    ++axis;
  }
  const auto results = backend.allocate(arrays[0]->bytes());
  apply_user_kernel(backend, kernel, probe_count,
                    {arrays[0].get(), arrays[1].get(), arrays[2].get(), arrays[3].get()}, *results);
  return read_all<float>(backend, *results);
}

double difference_of(float ours, float theirs) {
  const double difference = std::abs(ours - theirs);
  return std::isfinite(difference) ? difference : std::numeric_limits<double>::infinity();
}

}  // namespace

bool fuses_fma(Backend& backend) {
  // The product is 1 - 2^-26, which a multiplication on its own rounds to 1.
  const kernels::common::FmaProbeArgs args{1 + 0x1p-13F, 1 - 0x1p-13F, -1};
  const auto result = backend.allocate(sizeof(float));
  backend.launch(kernels::common::fma_probe(), {}, args, {*result});
  return read_all<float>(backend, *result).front() != 0;
}

Results run_checks(Backend& backend) {
  Results results{fuses_fma(backend), {}};
  check_noises(backend, results.checks);
  check_flow(backend, results.checks);
  check_grains(backend, results.checks);
  return results;
}

Results run_checks(Backend& backend, const UserKernel& kernel) {
  Results results;
  for (const auto& [role, name, run] : {std::tuple{Role::field, "field", &field_of},
                                        {Role::force, "force", &forces_of},
                                        {Role::apply, "apply", &applied}}) {
    if (!kernel.file->has(role)) continue;
    Check check{name, run(backend, kernel), {}, user_tolerance, 0.01};
    // Large values are then compared by their ratio. The probes may lie outside its domain.
    for (float& value : check.values) value = std::isfinite(value) ? std::asinh(value) : 0;
    results.checks.push_back(std::move(check));
  }
  return results;
}

std::vector<Comparison> compare(const Results& results, const Results& reference) {
  std::vector<Comparison> comparisons;
  for (std::size_t i = 0; i < results.checks.size(); ++i) {
    const Check& ours = results.checks[i];
    const Check& theirs = reference.checks.at(i);
    Comparison comparison{ours.name};
    std::vector<double> differences(ours.values.size());
    std::ranges::transform(ours.values, theirs.values, differences.begin(), difference_of);
    const auto largest =
        differences.begin() +
        static_cast<std::ptrdiff_t>(ours.stray_share * static_cast<double>(differences.size()));
    std::ranges::nth_element(differences, largest, std::greater());
    comparison.largest_difference = *largest;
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
