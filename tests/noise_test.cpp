#include <rapidcheck.h>

#include <algorithm>
#include <numeric>

#include "engine/noise_grid.h"
#include "support/backends.h"

namespace spindrift::test {
namespace {

constexpr std::array kinds{NoiseKind::perlin, NoiseKind::simplex};

class Noise : public OnEachBackend {
 protected:
  // Any sample that is not written shows as NaN, and any written past the end as a failure.
  std::vector<float> fill(const NoiseParams& noise, const Region& region, double drift = 0) {
    std::vector<float> samples(region.size.volume() + 1, std::nanf(""));
    const auto buffer = backend->allocate(samples.size() * sizeof(float));
    write_all(*backend, *buffer, samples);
    NoiseGrid(*backend).fill(noise, region, drift, *buffer);
    samples = read_all<float>(*backend, *buffer);
    EXPECT_TRUE(std::isnan(samples.back()));
    samples.pop_back();
    return samples;
  }
};
TEST_ON_EACH_BACKEND(Noise);

float largest_step(const std::vector<float>& samples) {
  float largest = 0;
  for (std::size_t i = 1; i < samples.size(); ++i) {
    largest = std::max(largest, std::abs(samples[i] - samples[i - 1]));
  }
  return largest;
}

TEST_P(Noise, OneOctaveFillsItsRange) {
  for (const NoiseKind kind : kinds) {
    const auto samples = fill({kind, 0.173, 1}, {.size = {256, 256, 32}});
    const auto [low, high] = std::ranges::minmax(samples);
    EXPECT_THAT(low, testing::AllOf(testing::Ge(-1), testing::Lt(-0.9)));
    EXPECT_THAT(high, testing::AllOf(testing::Le(1), testing::Gt(0.9)));
    EXPECT_NEAR(std::accumulate(samples.begin(), samples.end(), 0.0) / samples.size(), 0, 0.01);
  }
}

TEST_P(Noise, ChunksEqualTheWholeBitForBit) {
  EXPECT_TRUE(rc::check([&] {
    const auto in = [](auto low, auto high) {
      return *rc::gen::resize(100, rc::gen::inRange(low, high));
    };
    const NoiseParams noise{kinds.at(in(0, 2)), in(1, 3000) / 997.0, in(1, 6)};
    const Region whole{{in(-1LL << 42, 1LL << 42), in(-1LL << 42, 1LL << 42), in(-9, 9)},
                       {70, 70, 3}};
    const glm::uvec3 at{in(0, 70), in(0, 70), in(0, 3)};
    const Extent size{in(1U, 71 - at.x), in(1U, 71 - at.y), in(1U, 4 - at.z)};

    const auto all = fill(noise, whole, 0.3);
    const auto chunk = fill(noise, {whole.origin + glm::i64vec3(at), size}, 0.3);
    for (std::size_t i = 0; i < chunk.size(); ++i) {
      const std::size_t row = i / size.x;
      RC_ASSERT(chunk[i] ==
                all[((at.z + row / size.y) * 70 + at.y + row % size.y) * 70 + at.x + i % size.x]);
    }
  }));
}

TEST_P(Noise, IsSmoothAlongEveryAxisEvenATrillionSamplesOut) {
  constexpr double frequency = 0.002;
  for (const NoiseKind kind : kinds) {
    for (const std::int64_t origin : {-10'000LL, 1'000'000'000'123LL}) {
      for (const Extent line : {Extent{20'000}, Extent{1, 20'000}, Extent{1, 1, 20'000}}) {
        const float step =
            largest_step(fill({kind, frequency, 1}, {glm::i64vec3(origin + 77), line}));
        EXPECT_GT(step, frequency);
        EXPECT_LT(step, 7 * frequency);
      }
    }
  }
}

TEST_P(Noise, SampleLiesAtIndexTimesFrequencyPlusOffset) {
  for (const NoiseKind kind : kinds) {
    NoiseParams noise{kind, 0.01, 3};
    const auto by_origin = fill(noise, {{1'000'000'000, -300, 50}, {40, 40}});
    noise.offset = {10'000'000, -3, 0.25};
    EXPECT_THAT(fill(noise, {.size = {40, 40}}, 0.25),
                testing::Pointwise(testing::FloatNear(1e-5F), by_origin));
  }
}

TEST_P(Noise, PerlinIsZeroOnItsLatticeAndSeedsDiffer) {
  EXPECT_THAT(fill({NoiseKind::perlin, 1, 1}, {.size = {9, 40, 2}}), testing::Each(0));
  EXPECT_NE(fill({.seed = 1}, {.size = {9, 9}}), fill({.seed = 2}, {.size = {9, 9}}));
}

}  // namespace
}  // namespace spindrift::test
