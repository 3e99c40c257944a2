// What the library promises of any stack of layers and any number, gradients above all.

#include <rapidcheck.h>

#include <map>
#include <numeric>

#include "core/format.h"
#include "support/library.h"

namespace spindrift::test {
namespace {

// One to three layers of anything.
SceneHandle random_stack(const BackendHandle& library) {
  const auto one_of = [](std::vector<const char*> texts) { return *rc::gen::elementOf(texts); };
  std::string text = formatted(
      "scene = 'field'\noutput.levels = [-1.5, {}]\nnoise.dimensions = {}\nnoise.period = {}\n",
      one_of({"1", "2"}), one_of({"1", "2", "3", "4"}), one_of({"0", "0", "150"}));
  const std::map<const char*, std::vector<const char*>, std::less<std::string_view>> choices{
      {"blend", {"add", "multiply", "min", "max", "smooth_min", "smooth_max", "mix", "mask"}},
      {"cells", {"f1", "f2", "f2-f1", "value"}},
      {"clamp", {"-1, 1", "-0.2, 0.6"}},
      {"curve", {"0", "-0.4", "0.6"}},
      {"distance", {"euclidean", "manhattan", "chebyshev"}},
      {"fractal", {"fbm", "ridged", "eroded"}},
      {"frequency", {"0.007", "0.02"}},
      {"kind", {"value", "perlin", "simplex", "smooth", "cellular"}},
      {"octaves", {"1", "3"}},
      {"remap_to", {"-1, 1", "1.4, -0.8"}},
      {"strength", {"1", "0.4"}},
      {"terraces", {"0", "0", "3"}},
      {"warp", {"0", "0.7"}}};
  const std::size_t layers = std::stoul(one_of({"1", "2", "3"}));
  for (std::size_t layer = 0; layer < layers; ++layer) {
    for (const auto& [key, texts] : choices) {
      text += formatted("{}.{} = '{}'\n", NoiseStack::section_key(layer), key, one_of(texts));
    }
  }
  RC_LOG() << text;
  spindrift_scene* scene = nullptr;
  check(spindrift_scene_parse(library.get(), text.c_str(), &scene));
  return SceneHandle(scene);
}

// Of the gradients along the worst axis. It is never none: a difference is itself wrong where it
// straddles a crease.
double share_of_wrong_gradients(const SceneHandle& scene) {
  constexpr float step = 1.0F / 64;
  const std::vector<glm::vec4> places = random_points(301, 60);
  const Sampled found = sample(scene, scattered(places));
  std::array<double, 4> wrong{};
  for (int axis = 0; axis < 4; ++axis) {
    const auto values_at = [&](float distance) {
      std::vector<glm::vec4> moved = places;
      for (glm::vec4& place : moved) place[axis] += distance;
      return sample(scene, scattered(moved)).values;
    };
    const Samples ahead = values_at(step);
    const Samples behind = values_at(-step);
    for (std::size_t i = 0; i < places.size(); ++i) {
      const float error = (ahead[i] - behind[i]) / (2 * step) - found.gradients[i][axis];
      wrong.at(axis) += std::abs(error) < 0.02F * glm::length(found.gradients[i]) + 5e-5F ? 0 : 1;
    }
  }
  return std::ranges::max(wrong) / static_cast<double>(places.size());
}

TEST_F(LibraryOnTheCpu, GradientsOfAnyStackMatchItsDifferences) {
  EXPECT_TRUE(
      rc::check([&] { RC_ASSERT(share_of_wrong_gradients(random_stack(library)) < 0.15); }));
}

TEST_F(LibraryOnTheCpu, ASamplerOfAnyStackGivesWhatSampleDoes) {
  const std::vector<glm::vec4> places = random_points(70, 900);
  EXPECT_TRUE(rc::check([&](std::int32_t x, std::uint16_t time, bool classic) {
    const SceneHandle scene = random_stack(library);
    check(spindrift_set(scene.get(), "noise.hash", classic ? "classic" : "fast"));
    spindrift_points points = scattered(places);
    points.origin[0] = x * 1000L;
    points.time = time / 7.0;
    const Sampled expected = sample(scene, points);
    const SamplerHandle sampler = open_sampler(scene, points.origin, points.time);
    for (std::size_t i = 0; const glm::vec4 at : places) {
      glm::vec4 gradient;
      RC_ASSERT(value_at(sampler, at) == expected.values[i]);
      RC_ASSERT(spindrift_sampler_gradient(sampler.get(), at.x, at.y, at.z, at.w, &gradient.x) ==
                expected.values[i]);
      RC_ASSERT(gradient == expected.gradients[i++]);
    }
  }));
}

TEST_F(LibraryOnTheCpu, PointsOfAnyStackLieOnItsGrid) {
  EXPECT_TRUE(rc::check([&](std::int32_t x, std::uint16_t time) {
    const SceneHandle scene = random_stack(library);
    Samples along(45);
    std::iota(along.begin(), along.end(), 0);
    const spindrift_points points{along.size(), {along.data()}, 0, {x, 2, 3, 4}, time / 7.0};
    const Samples row = fill(scene, {{45, 1, 1}, {x, 2, 3, 4}, points.time});
    RC_ASSERT(largest_difference(sample(scene, points).values, row) < 2e-4);
  }));
}

using LibraryGradients = OnEachBackend;
TEST_ON_EACH_BACKEND(LibraryGradients);

// Four dimensions of cellular noise take a pass for every two octaves.
TEST_P(LibraryGradients, AreSummedOverPasses) {
  const SceneHandle scene = load(open_library(GetParam()), "field",
                                 {{"noise.kind", "cellular"},
                                  {"noise.cells", "f2-f1"},
                                  {"noise.dimensions", "4"},
                                  {"noise.octaves", "3"},
                                  {"noise.frequency", "0.01"}});
  EXPECT_LT(share_of_wrong_gradients(scene), 0.05);
}

TEST_F(LibraryOnTheCpu, GivesNoiseThatIsAllStepsNoGradient) {
  const std::vector<glm::vec4> places = random_points(50, 500);
  for (const char* kind : {"white", "cellular"}) {
    const SceneHandle scene =
        load(library, "field", {{"noise.kind", kind}, {"noise.cells", "value"}});
    EXPECT_THAT(sample(scene, scattered(places)).gradients, testing::Each(glm::vec4(0)));
  }
}

TEST_F(LibraryOnTheCpu, GivesWhiteNoiseAtASampleThatSamplesValue) {
  const SceneHandle scene = load(library, "field",
                                 {{"noise.kind", "white"},
                                  {"noise.offset", "0.37"},
                                  {"noise.rotation", "20"},
                                  {"noise.frequency", "0.013"}});
  std::vector<glm::vec4> places(4200);
  for (int i = 0; i < std::ssize(places); ++i)
    places[i] = glm::vec4(i % 300, i / 300 % 7, i / 2100, 0);
  EXPECT_EQ(sample(scene, scattered(places)).values, fill(scene, {{300, 7, 2}, {}, 0}));
}

TEST_F(LibraryOnTheCpu, KeepsNumbersExactly) {
  EXPECT_TRUE(rc::check([&](std::array<std::int32_t, 4> whole) {
    const SceneHandle scene = load(library, "field");
    std::array<double, 4> given{};
    std::array<double, 4> kept{};
    std::ranges::transform(whole, given.begin(), [](double each) { return each / 7; });
    check(spindrift_set_numbers(scene.get(), "noise.offset", given.data(), given.size()));
    check(spindrift_get_numbers(scene.get(), "noise.offset", kept.data(), kept.size()));
    RC_ASSERT(kept == given);
  }));
}

}  // namespace
}  // namespace spindrift::test
