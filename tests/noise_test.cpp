// What every backend's noise must do: agree with the others, join in chunks, and tile.

#include "support/noise.h"
#include "simulations/noise/lattice.h"

#include <rapidcheck.h>

#include "simulations/verify.h"

namespace spindrift::test {
namespace {

constexpr std::array fractals{Fractal::fbm, Fractal::ridged, Fractal::billow, Fractal::pingpong,
                              Fractal::eroded};

template <class Number>
Number any_in(Number low, Number high) {
  return *rc::gen::resize(100, rc::gen::inRange(low, high));
}

using Noises = OnEachBackend;
TEST_ON_EACH_BACKEND(Noises);

class DeviceNoises : public OnEachBackend {
 protected:
  // Without a fused multiply-add, a sample on the edge of a cell may fall on either side.
  void expect_as_on_the_cpu(const Noise& noise, const std::function<Samples(Backend&)>& compute) {
    const Samples ours = compute(*backend);
    const Samples theirs = compute(*cpu);
    const bool exact = fuses_fma(*backend) && fuses_fma(*cpu);
    std::size_t different = 0;
    for (std::size_t i = 0; i < ours.size(); ++i) {
      different += std::abs(ours[i] - theirs[i]) <= (exact ? 0 : 1e-5F) ? 0 : 1;
    }
    EXPECT_LE(different, exact || is_continuous(noise.params) ? 0 : ours.size() / 500) << noise;
  }

  void expect_grid_as_on_the_cpu(const Noise& noise) {
    const NoiseFrame view = noise.view({{-40, 1'000'000'000'000, 3, 9}, {67, 35, 2}}, 0.4);
    expect_as_on_the_cpu(noise, [&](Backend& each) { return fill(each, view); });
  }

  std::unique_ptr<Backend> cpu = open_backend(BackendKind::cpu, {});
};
TEST_AGAINST_THE_CPU(DeviceNoises);

TEST_P(DeviceNoises, AgreeWithTheCpuOnGridsOfEveryKind) {
  for (Noise noise : every_kind_and_cell({.frequency = 0.07, .octaves = 6})) {
    // Each metric meets each result in one number of dimensions.
    const int turn =
        static_cast<int>(noise.params.metric) + static_cast<int>(noise.params.cell_result);
    if (noise.params.kind == NoiseKind::cellular && turn % 4 != noise.space.dimensions - 1 &&
        !backend->info().gpu && !wants_every_variant())
      continue;
    expect_grid_as_on_the_cpu(noise);
    noise.params.fractal = Fractal::ridged;
    noise.space.period = {50, 30, 20, 10};
    expect_grid_as_on_the_cpu(noise);
  }
}

TEST_P(DeviceNoises, AgreeWithTheCpuWhenWarpedOrEroded) {
  for (Noise noise : every_kind({.frequency = 0.02, .octaves = 2, .warp = 0.3})) {
    if (noise.space.dimensions != 3 || noise.params.kind == NoiseKind::white) continue;
    expect_grid_as_on_the_cpu(noise);
    noise.params.fractal = Fractal::eroded;
    expect_grid_as_on_the_cpu(noise);
    noise.params.warp = 0;
    expect_grid_as_on_the_cpu(noise);
  }
}

TEST_P(DeviceNoises, AgreeWithTheCpuOnPointsAndGradients) {
  const std::vector<glm::vec4> points = random_points(999, 9);
  for (const Noise& noise : every_kind({.frequency = 0.0625, .octaves = 2})) {
    expect_as_on_the_cpu(noise, [&](Backend& each) {
      auto [values, gradients] = sample(each, noise, points);
      for (const glm::vec4& slope : gradients)
        values.push_back(slope.x + slope.y + slope.z + slope.w);
      return values;
    });
  }
}

TEST_P(DeviceNoises, AgreeWithTheCpuOnTheClassicHash) {
  for (const Noise& noise : every_kind({.frequency = 0.07, .hash = NoiseHash::classic})) {
    if (noise.params.kind == NoiseKind::perlin || noise.params.kind == NoiseKind::simplex) {
      expect_grid_as_on_the_cpu(noise);
    }
  }
}

// Mesa's software renderer silently cuts long loops short.
TEST_P(DeviceNoises, FinishTheLongestLoops) {
  for (Noise noise : every_kind_and_cell({.frequency = 0.9, .octaves = 16, .gain = 1})) {
    if (noise.space.dimensions < 3) continue;
    expect_grid_as_on_the_cpu(noise);
    noise.params.lacunarity = 1;
    const NoiseFrame tall = noise.view({.size = {1024, 64}});
    if (noise.params.cell_result == CellResult::f2)
      expect_as_on_the_cpu(noise, [&](Backend& each) { return fill(each, tall); });
  }
}

TEST_P(Noises, CutALongLaunchIntoPartsThatJoin) {
  if (!backend->info().gpu && GetParam() != BackendKind::cpu)
    GTEST_SKIP() << "too slow in software";
  for (const NoiseKind kind : {NoiseKind::value, NoiseKind::white}) {
    const Noise noise{{.kind = kind, .octaves = 16, .lacunarity = 1.2}, {}};
    for (const Extent size : {Extent{4100, 4200}, Extent{260, 260, 260}}) {
      const Samples all = fill(*backend, noise.view({.size = size}));
      const Samples last =
          fill(*backend, noise.view({{0, size.y - 200, size.z - 1, 0}, {size.x, 200}}));
      EXPECT_TRUE(std::ranges::equal(std::span(all).last(last.size()), last)) << noise;
      EXPECT_TRUE(std::ranges::none_of(all, [](float value) { return std::isnan(value); }));
    }
  }
}

TEST_P(Noises, MakeChunksThatEqualTheWholeBitForBit) {
  EXPECT_TRUE(rc::check([&] {
    Noise noise = *rc::gen::elementOf(every_kind({}));
    // A GPU's compiler would take too long over all of them.
    if (GetParam() != BackendKind::cpu) noise.space.dimensions = 3;
    noise.params.frequency = any_in(1, 3000) / 997.0;
    noise.params.octaves = any_in(1, 6);
    noise.params.fractal = *rc::gen::elementOf(fractals);
    noise.params.warp = any_in(0, 2) * 0.7;
    noise.space.period.y = any_in(0, 2) * 45L;
    const Region whole{
        {any_in(-1LL << 42, 1LL << 42), any_in(-1LL << 42, 1LL << 42), any_in(-9, 9), 4},
        {70, 70, 3}};
    const glm::uvec3 at{any_in(0, 70), any_in(0, 70), any_in(0, 3)};
    const Extent size{any_in(1U, 71 - at.x), any_in(1U, 71 - at.y), any_in(1U, 4 - at.z)};

    const Samples all = fill(*backend, noise.view(whole, 0.3));
    const Samples chunk =
        fill(*backend, noise.view({whole.origin + glm::i64vec4(at, 0), size}, 0.3));
    for (std::size_t i = 0; i < chunk.size(); ++i) {
      const std::size_t row = i / size.x;
      RC_ASSERT(chunk[i] ==
                all[((at.z + row / size.y) * 70 + at.y + row % size.y) * 70 + at.x + i % size.x]);
    }
  }));
}

using Lattices = OnTheCpu;

TEST_F(Lattices, PutASampleAtIndexTimesFrequencyPlusOffset) {
  for (Noise noise : every_kind({.frequency = 0.01, .octaves = 3})) {
    if (!is_continuous(noise.params)) continue;
    const Samples by_origin = fill(*backend, noise.view({{1'000'000'000, -300, 50, 7}, {40, 40}}));
    noise.params.offset = {10'000'000, -3, 0.5, 0.07};
    EXPECT_LT(largest_difference(fill(*backend, noise.view({.size = {40, 40}})), by_origin), 1e-5)
        << noise;
  }
}

TEST_F(Lattices, GiveGridsAndPointsTheSameValues) {
  const Region region{{1'000'000'000'000, -77, 5, 3}, {37, 41, 2}};
  std::vector<glm::vec4> points;
  points.reserve(region.size.volume());
  for (std::size_t i = 0; i < region.size.volume(); ++i) {
    points.emplace_back(i % 37, i / 37 % 41, i / 37 / 41, 0);
  }
  for (Noise noise : every_kind({.frequency = 0.031, .octaves = 3})) {
    if (!is_continuous(noise.params)) continue;
    for (const Fractal fractal : fractals) {
      for (const std::int64_t period : {0, 64}) {
        noise.params.fractal = fractal;
        noise.space.period = glm::i64vec4(period);
        EXPECT_LT(largest_difference(fill(*backend, noise.view(region)),
                                     sample(*backend, noise, points, region.origin).values),
                  1e-5)
            << noise;
      }
    }
  }
}

TEST_F(Lattices, ErodeGridsAsPointsWhereTheFinestOctavesStepOverLevels) {
  const Region region{{-5, 1LL << 33, 5, 3}, {9, 41}};
  std::vector<glm::vec4> points(region.size.volume());
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = {i % 9, i / 9, 0, 0};
  for (const Noise& noise :
       every_kind({.frequency = 0.1, .octaves = 5, .fractal = Fractal::eroded})) {
    if (!noise.params.erodes()) continue;
    EXPECT_LT(largest_difference(fill(*backend, noise.view(region)),
                                 sample(*backend, noise, points, region.origin).values),
              2e-5)
        << noise;
  }
}

// The index is wrapped, so repeating proves little: the step across the seam must be small too.
TEST_F(Lattices, TileWithoutASeam) {
  const glm::i64vec4 period{700, 530, 411, 290};
  for (Noise noise : every_kind_and_cell({.frequency = 0.004, .octaves = 3, .lacunarity = 1.9})) {
    noise.space.period = period;
    noise.params.offset = {0.3, 0.4, 0.5, 0.6};
    for (int way = 0; way < 10; ++way) {
      noise.params.fractal = fractals.at(way % 5);
      noise.params.warp = way < 5 ? 0 : 0.5;
      for (int axis = 0; axis < noise.space.dimensions; ++axis) {
        const auto at = [&](std::int64_t index) {
          Region region{.size = {axis == 0 ? 1U : 24U, axis == 0 ? 24U : 1U}};
          region.origin[axis] = index;
          return fill(*backend, noise.view(region));
        };
        ASSERT_EQ(at(3), at(3 - 5 * period[axis])) << noise;
        if (!is_continuous(noise.params)) continue;
        const float nearby =
            std::max(largest_difference(at(-2), at(-1)), largest_difference(at(0), at(1)));
        ASSERT_LT(largest_difference(at(-1), at(0)), 2 * nearby + 0.02) << noise << ", " << axis;
      }
    }
  }
}

TEST_F(Lattices, LoopTheAnimation) {
  for (Noise noise : every_kind({.frequency = 0.03, .octaves = 3, .warp = 0.5})) {
    noise.space.period[noise.space.dimensions - 1] = 90;
    const auto after = [&](double drift) {
      return fill(*backend, noise.view({.size = {9, 9}}, drift));
    };
    EXPECT_EQ(after(0.25), after(90'000.25)) << noise;
    EXPECT_NE(after(0.25), after(45.25)) << noise;
  }
}

TEST(EffectiveFrequency, FitsWholeCellsIntoThePeriod) {
  const NoiseSpace space{.period = {1000, 100, 0, 0}};
  const NoiseParams noise{.frequency = 0.0042};
  EXPECT_DOUBLE_EQ(effective_frequency(noise, space, 0), 0.004);
  EXPECT_DOUBLE_EQ(effective_frequency(noise, space, 1), 0.01);
  EXPECT_DOUBLE_EQ(effective_frequency(noise, space, 2), 0.0042);
}

}  // namespace
}  // namespace spindrift::test
