// Computes noise into host memory, for any kind in any number of dimensions.
#pragma once

#include "simulations/noise/layered_noise.h"
#include "simulations/registry.h"
#include "support/backends.h"

namespace spindrift::test {

using Samples = std::vector<float>;

// Any sample that is not written shows as NaN, and any written past the end as a failure.
Samples fill(Backend& backend, const NoiseFrame& view);

// A preset with each "key=value" applied.
Settings scene_with(std::string_view preset, std::initializer_list<std::string> assignments);

// What a scene of noise shows after `time`.
NoiseFrame frame_of(const Settings& settings, SimTime time);

// One layer of noise.
struct Noise {
  NoiseParams params;
  NoiseSpace space;

  [[nodiscard]] NoiseFrame view(const Region& region, double drift = 0) const;
  friend std::ostream& operator<<(std::ostream& stream, const Noise& noise);
};

struct Sampled {
  Samples values;
  std::vector<glm::vec4> gradients;  // For smooth noise that is not eroded.
};

// From the origin of its region.
Sampled sample(Backend& backend, const NoiseFrame& view, std::span<const glm::vec4> points,
               bool sloped);
Sampled sample(Backend& backend, const Noise& noise, std::span<const glm::vec4> points,
               glm::i64vec4 origin = {});

// Seeded, within `reach` of the origin along each axis.
std::vector<glm::vec4> random_points(std::size_t count, float reach);

// Each kind, with `params` otherwise, in one to four dimensions.
std::vector<Noise> every_kind(const NoiseParams& params);
// The same, and every other cellular result and metric too.
std::vector<Noise> every_kind_and_cell(const NoiseParams& params);

bool is_continuous(const NoiseParams& params);
float largest_difference(const Samples& a, const Samples& b);

// For what need only be shown once, since every backend gives the same values.
class OnTheCpu : public testing::Test {
 protected:
  std::unique_ptr<Backend> backend = open_backend(BackendKind::cpu, {});
};

}  // namespace spindrift::test
