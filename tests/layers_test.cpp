#include <algorithm>

#include "support/noise.h"

namespace spindrift::test {
namespace {

class Layers : public OnEachBackend {
 protected:
  Layers() {
    stack.add_layer();
    stack.add_layer();
    stack.layers[0].noise = {.frequency = 0.05, .octaves = 1};
    stack.layers[1].noise = {.frequency = 0.08, .octaves = 1, .seed = 1};
    stack.layers[2].noise = {.frequency = 0.03, .octaves = 1, .seed = 2};
    stack.layers[2].state = LayerState::muted;
  }

  Samples result() { return fill(*backend, {stack, region}); }
  Samples plain(std::size_t layer) {
    return fill(*backend, Noise{stack.layers.at(layer).noise, stack.space}.view(region));
  }

  // `formula` takes the three layers' own values.
  void expect(const std::function<float(float, float, float)>& formula, float within = 1e-5F) {
    const std::array values{plain(0), plain(1), plain(2)};
    Samples expected;
    for (std::size_t i = 0; i < values[0].size(); ++i) {
      expected.push_back(formula(values[0][i], values[1][i], values[2][i]));
    }
    EXPECT_LE(largest_difference(result(), expected), within);
  }

  NoiseStack stack;
  Region region{{0, 0, 7, 0}, {101, 67}};
  Layer& bottom = stack.layers[0];
  Layer& second = stack.layers[1];
};
TEST_ON_EACH_BACKEND(Layers);

TEST_P(Layers, BlendByTheirFormulas) {
  second.strength = 0.25;
  expect([](float a, float b, float) { return a + 0.25F * b; });
  second.blend = Blend::mix;
  expect([](float a, float b, float) { return std::lerp(a, b, 0.25F); });
  second.strength = 1;
  second.blend = Blend::multiply;
  expect([](float a, float b, float) { return a * b; });
  second.blend = Blend::subtract;
  expect([](float a, float b, float) { return a - b; });
  second.blend = Blend::divide;
  second.remap_to = {-1, -0.5};
  expect([](float a, float b, float) { return a / (b / 4 - 0.75F); });
  second.remap_to = {-1, 1};
  second.blend = Blend::none;
  expect([](float a, float, float) { return a; });
  second.blend = Blend::min;
  expect([](float a, float b, float) { return std::min(a, b); });
  second.blend = Blend::max;
  expect([](float a, float b, float) { return std::max(a, b); });

  const auto rounding = [](float a, float b) {
    return std::pow(std::max(0.3F - std::abs(a - b), 0.0F), 2.0F) / 1.2F;
  };
  second.blend = Blend::smooth_min;
  expect([&](float a, float b, float) { return std::min(a, b) - rounding(a, b); });
  second.blend = Blend::smooth_max;
  expect([&](float a, float b, float) { return std::max(a, b) + rounding(a, b); });
}

TEST_P(Layers, MixByAMask) {
  second.blend = Blend::mask;
  expect([](float a, float, float) { return a; });
  stack.layers[2].state = LayerState::on;
  stack.layers[2].blend = Blend::mix;
  stack.layers[2].strength = 1;
  expect([](float a, float mask, float c) { return std::lerp(a, c, mask / 2 + 0.5F); });
}

TEST_P(Layers, AreLeftOutWhenMutedOrWhenAnotherIsSolo) {
  second.state = LayerState::solo;
  EXPECT_EQ(result(), plain(1));
  second.state = LayerState::muted;
  EXPECT_EQ(result(), plain(0));
  bottom.state = LayerState::muted;
  EXPECT_THAT(result(), testing::Each(0));
}

TEST_P(Layers, AreRemappedCurvedTerracedAndClamped) {
  second.state = LayerState::muted;
  bottom.remap_from = {0, 0.5};
  bottom.remap_to = {0.2, -0.2};
  bottom.clamp = {-0.1, 0.4};
  expect([](float a, float, float) { return std::clamp(0.2F - 0.8F * a, -0.1F, 0.4F); });

  bottom = {.present = true, .noise = bottom.noise, .absolute = true};
  expect([](float a, float, float) { return std::abs(a); });

  bottom = {.present = true, .noise = bottom.noise, .curve = 0.5};
  expect([](float a, float, float) { return (2 * a + 1) / (a + 2); });

  bottom = {.present = true, .noise = bottom.noise, .terraces = 4, .terrace_sharpness = 32};
  const Samples terraced = result();
  const auto on_a_step = [](float value) { return std::abs(std::remainder(value, 0.5F)) < 1e-5F; };
  EXPECT_GT(std::ranges::count_if(terraced, on_a_step), terraced.size() * 9 / 10);
  expect([](float a, float, float) { return a; }, 0.25F);
}

TEST_P(Layers, FillTheRangeOnceLevelsAreFitted) {
  stack.levels = {-3, 2};
  const auto range = std::ranges::minmax(result());
  stack.fit_levels({range.min, range.max});
  const auto [low, high] = std::ranges::minmax(result());
  EXPECT_THAT(low, testing::AllOf(testing::Ge(-1), testing::Lt(-0.9999)));
  EXPECT_THAT(high, testing::AllOf(testing::Le(1), testing::Gt(0.9999)));
}

}  // namespace
}  // namespace spindrift::test
