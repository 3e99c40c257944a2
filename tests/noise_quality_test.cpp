// The noises' ranges, smoothness and statistics.

#include <algorithm>
#include <complex>
#include <numbers>
#include <numeric>

#include "simulations/catalog.h"
#include "support/noise.h"

namespace spindrift::test {
namespace {

using Quality = OnTheCpu;

double mean(const Samples& samples) {
  return std::accumulate(samples.begin(), samples.end(), 0.0) / static_cast<double>(samples.size());
}

double covariance(const Samples& a, const Samples& b) {
  const auto product = [](double x, double y) { return x * y; };
  const double sum = std::inner_product(a.begin(), a.end(), b.begin(), 0.0, std::plus(), product);
  return sum / static_cast<double>(a.size()) - mean(a) * mean(b);
}

double correlation(const Samples& a, const Samples& b) {
  return covariance(a, b) / std::sqrt(covariance(a, a) * covariance(b, b));
}

Samples steps_of(const Samples& line) {
  Samples steps;
  for (std::size_t i = 1; i < line.size(); ++i) steps.push_back(std::abs(line[i] - line[i - 1]));
  return steps;
}

// In place, over every `stride`th of `count` values; `count` is a power of two.
void fourier(std::complex<double>* values, std::size_t count, std::size_t stride) {
  if (count == 1) return;
  fourier(values, count / 2, 2 * stride);
  fourier(values + stride, count / 2, 2 * stride);
  std::vector<std::complex<double>> result(count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t even = i % (count / 2) * 2 * stride;
    const double turns = static_cast<double>(i) / static_cast<double>(count);
    result[i] =
        values[even] + std::polar(1.0, -2 * std::numbers::pi * turns) * values[even + stride];
  }
  for (std::size_t i = 0; i < count; ++i) values[i * stride] = result[i];
}

// The strongest frequency in a square of samples, over the average one.
double spectral_peak(const Samples& samples, std::size_t side) {
  std::vector<std::complex<double>> waves(samples.begin(), samples.end());
  for (std::size_t row = 0; row < side; ++row) fourier(&waves[row * side], side, 1);
  for (std::size_t column = 0; column < side; ++column) fourier(&waves[column], side, side);
  Samples power;
  for (const auto wave : std::span(waves).subspan(1)) power.push_back(float(std::norm(wave)));
  return std::ranges::max(power) / mean(power);
}

TEST_F(Quality, OneOctaveStaysInRangeAndReachesNearBothEnds) {
  const std::vector<glm::vec4> points = random_points(1 << 20, 3000);
  for (const Noise& noise : every_kind_and_cell({.frequency = 1, .octaves = 1})) {
    const bool costly = noise.params.kind == NoiseKind::cellular;
    const auto some = std::span(points).first(costly ? 1 << 18 : 1 << 20);
    const auto [low, high] = std::ranges::minmax(sample(*backend, noise, some).values);
    // F2 is at its lowest only where two feature points meet.
    const double near_the_bottom = noise.params.cell_result == CellResult::f2 ? -0.6 : -0.9;
    EXPECT_THAT(low, testing::AllOf(testing::Ge(-1), testing::Lt(near_the_bottom))) << noise;
    EXPECT_THAT(high, testing::AllOf(testing::Le(1), testing::Gt(0.9))) << noise;
  }
}

TEST_F(Quality, FractalsStayInRangeWithoutClipping) {
  for (Noise noise : every_kind({.frequency = 0.173, .octaves = 2, .gain = 0.1})) {
    for (int fractal = 0; fractal < 5; ++fractal) {
      noise.params.fractal = static_cast<Fractal>(fractal);
      const auto [low, high] =
          std::ranges::minmax(fill(*backend, noise.view({.size = {4096, 32}})));
      EXPECT_GT(low, -1) << noise;
      EXPECT_LT(high, 1) << noise;
      EXPECT_GT(high - low, 1.2) << noise;
    }
  }
}

TEST_F(Quality, IsAsSmoothATrillionSamplesOutAndAfterAWeek) {
  constexpr double frequency = 0.001;
  constexpr double week = 7 * 24 * 3600 * 1000.0;  // At a thousand samples a second.
  for (const Noise& noise : every_kind_and_cell({.frequency = frequency, .octaves = 1})) {
    if (!is_continuous(noise.params)) continue;
    for (int axis = 0; axis < std::min(noise.space.dimensions, 3); ++axis) {
      const Extent line{axis == 0 ? 30'000U : 1, axis == 1 ? 30'000U : 1, axis == 2 ? 30'000U : 1};
      for (const auto& [origin, drift] : {std::pair{-15'313L, 0.0}, {1'000'000'000'313L, week}}) {
        const Samples steps =
            steps_of(fill(*backend, noise.view({glm::i64vec4(origin), line}, drift)));
        EXPECT_LT(std::ranges::max(steps), 10 * frequency) << noise;
        EXPECT_GT(mean(steps), 0.1 * frequency) << noise;
      }
    }
  }
}

TEST_F(Quality, HasNoStepsAnywhere) {
  constexpr float nudge = 1.0F / 512;
  const std::vector<glm::vec4> points = random_points(1 << 17, 50);
  std::vector<glm::vec4> nudged = points;
  for (glm::vec4& point : nudged) point += glm::vec4(0.4, -0.7, 0.5, 0.3) * nudge;
  for (Noise noise : every_kind_and_cell({.frequency = 1, .octaves = 1})) {
    if (!is_continuous(noise.params)) continue;
    for (const std::int64_t period : {0, 7}) {
      noise.space.period = glm::i64vec4(period);
      EXPECT_LT(largest_difference(sample(*backend, noise, points).values,
                                   sample(*backend, noise, nudged).values),
                12 * nudge)
          << noise;
    }
  }
}

TEST_F(Quality, GradientsMatchFiniteDifferences) {
  constexpr float step = 1.0F / 64;
  std::vector<glm::vec4> points = random_points(2000, 100);
  for (glm::vec4& point : points) point = glm::round(point / step) * step;
  for (Noise noise : every_kind({.frequency = 0.05, .octaves = 2})) {
    if (!noise.params.is_smooth()) continue;
    for (const NoiseHash hash : {NoiseHash::fast, NoiseHash::classic}) {
      noise.params.hash = hash;
      const std::vector<glm::vec4> gradients = sample(*backend, noise, points).gradients;
      for (int axis = 0; axis < noise.space.dimensions; ++axis) {
        const auto moved = [&](float by) {
          std::vector<glm::vec4> shifted = points;
          for (glm::vec4& point : shifted) point[axis] += by;
          return sample(*backend, noise, shifted).values;
        };
        const Samples ahead = moved(step);
        const Samples behind = moved(-step);
        for (std::size_t i = 0; i < points.size(); ++i) {
          ASSERT_NEAR(gradients[i][axis], (ahead[i] - behind[i]) / (2 * step), 5e-4) << noise;
        }
      }
    }
  }
}

// Samples several cells apart share no lattice point, so any peak comes from the hash. Among 65,535
// independent frequencies the strongest is about 11 times the mean, and over 20 once in 10,000.
TEST_F(Quality, SpectrumShowsNoPatternInTheHash) {
  for (Noise noise : every_kind({.frequency = 3, .octaves = 1, .offset = {0.3, 0.4, 0.2, 0.1}})) {
    if (noise.space.dimensions == 1) continue;
    for (const std::int64_t period : {0, 256}) {
      noise.space.period = {period, period, 0, 0};
      for (noise.params.seed = 0; noise.params.seed < 3; ++noise.params.seed) {
        EXPECT_LT(spectral_peak(fill(*backend, noise.view({.size = {256, 256}})), 256), 22)
            << noise;
      }
    }
  }
}

TEST_F(Quality, SeedsAndOctavesAreUnrelated) {
  // All at one place in their cells, since every seed shares the lattice itself.
  std::vector<glm::vec4> points = random_points(1 << 16, 200'000);
  for (glm::vec4& point : points) point = glm::floor(point) + 0.375F;
  for (Noise noise : every_kind({.frequency = 1, .octaves = 1, .lacunarity = 1, .gain = 1})) {
    const Samples first = sample(*backend, noise, points).values;
    for (const std::int64_t seed : {1LL, 2LL, 256LL, 1LL << 31}) {
      Noise other = noise;
      other.params.seed = seed;
      EXPECT_NEAR(correlation(first, sample(*backend, other, points).values), 0, 0.03) << other;
    }
    // With a lacunarity of 1, only their seeds keep two octaves apart.
    noise.params.octaves = 2;
    Samples second = sample(*backend, noise, points).values;
    for (std::size_t i = 0; i < second.size(); ++i) second[i] = 2 * second[i] - first[i];
    EXPECT_NEAR(correlation(first, second), 0, 0.05) << noise;
  }
}

// A hash can cancel its seed where the coordinates are small, which is where everyone looks first.
TEST_F(Quality, SeedsDifferAtTheLatticePointsAroundTheOrigin) {
  std::vector<glm::vec4> points;
  for (const float along : {0.0625F, -0.0625F, 0.9375F, 1.0625F})
    points.emplace_back(along, 0.125F, 0.0625F, 0.125F);
  for (Noise noise : every_kind({.frequency = 1, .octaves = 1})) {
    for (const std::int64_t period : {0, 3, 256}) {
      noise.space.period = glm::i64vec4(period);
      std::vector<Samples> by_point(points.size());
      for (noise.params.seed = 0; noise.params.seed < 300; ++noise.params.seed) {
        for (std::size_t i = 0; const float value : sample(*backend, noise, points).values)
          by_point[i++].push_back(value);
      }
      for (const Samples& values : by_point) {
        const Samples next(values.begin() + 1, values.end());
        const Samples previous(values.begin(), values.end() - 1);
        EXPECT_GT(covariance(values, values), 5e-4) << noise << ", period " << period;
        EXPECT_NEAR(correlation(previous, next), 0, 0.25) << noise << ", period " << period;
      }
    }
  }
}

TEST_F(Quality, SeedsGiveUnrelatedTerrainAroundTheOrigin) {
  const Settings alps = load_scene("alps");
  NoiseFrame view = frame_of(alps, {});
  view.region = {{-256, -256, 0, 0}, {513, 513}};
  view.refine(1, 8);
  view.region.size = {65, 65};
  Samples correlations;
  Samples before;
  for (std::int64_t& seed = view.stack.layers[0].noise.seed; correlations.size() < 200; ++seed) {
    view.stack.layers[1].noise.seed = seed;
    const Samples tile = fill(*backend, view);
    if (!before.empty()) correlations.push_back(static_cast<float>(correlation(before, tile)));
    before = tile;
  }
  // A tile is under half a cell wide, so any two may slope alike by chance.
  EXPECT_NEAR(mean(correlations), 0, 0.1);
}

}  // namespace
}  // namespace spindrift::test
