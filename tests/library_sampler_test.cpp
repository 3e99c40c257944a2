// The library's call for one point at a time.

#include <thread>

#include "core/files.h"
#include "support/allocations.h"
#include "support/library.h"
#include "support/process.h"

namespace spindrift::test {
namespace {

using Samplers = LibraryOnTheCpu;
using SamplersOf = OnEachBackend;
TEST_ON_EACH_BACKEND(SamplersOf);

TEST_P(SamplersOf, AnyBackendOutliveItAndServeManyThreads) {
  const std::vector<glm::vec4> places = random_points(2000, 3000);
  const Samples expected =
      sample(load(open_library(BackendKind::cpu), "alps"), scattered(places)).values;
  const SamplerHandle sampler = open_sampler(load(open_library(GetParam()), "alps"));

  std::array<Samples, 4> found;
  {
    std::array<std::jthread, found.size()> threads;
    for (std::size_t i = 0; i < threads.size(); ++i) {
      threads.at(i) = std::jthread([&, i] {
        for (const glm::vec4 at : places) found.at(i).push_back(value_at(sampler, at));
      });
    }
  }
  EXPECT_THAT(found, testing::Each(expected));
}

TEST_F(Samplers, KeepTheNoiseThatTheyWereOpenedWithAndAllocateNothing) {
  const SceneHandle scene = load(library, "canyon");
  const SamplerHandle first = open_sampler(scene);
  const glm::vec4 at(12.5, -70, 3, 0);
  const float value = value_at(first, at);
  check(spindrift_set(scene.get(), "noise.seed", "99"));
  EXPECT_NE(value_at(open_sampler(scene), at), value);

  const std::size_t before = allocations();
  const float again = value_at(first, at);
  EXPECT_EQ(allocations(), before);
  EXPECT_EQ(again, value);
}

TEST_F(Samplers, GiveTheValuesOfShapesMasksAndErosion) {
  const std::vector<glm::vec4> places = random_points(100, 200);
  const SceneHandle scene = load(library, "island");
  check(spindrift_set(scene.get(), "terrain.resolution", "200"));
  check(spindrift_set(scene.get(), "layer3.where", "slope"));
  for (const char* amount : {"0", "0.5"}) {
    check(spindrift_set(scene.get(), "erosion.amount", amount));
    const SamplerHandle sampler = open_sampler(scene);
    Samples found;
    for (const glm::vec4 at : places) found.push_back(value_at(sampler, at));
    EXPECT_EQ(found, sample(scene, scattered(places)).values) << amount;
  }
}

TEST_F(Samplers, RunAUsersFieldAfterItsSceneHasGone) {
  const Folder folder;
  write_file(folder / "k.h", "float field(float x, float y, float t) { return 500.0 * x + t; }");
  SceneHandle scene = load(library, "field");
  check(spindrift_scene_use_kernel(scene.get(), (folder / "k.h").string().c_str()));
  const SamplerHandle sampler = open_sampler(scene, nullptr, 2);
  scene = {};
  library = {};
  EXPECT_NEAR(value_at(sampler, {3, 0, 0, 0}), 5, 1e-5);

  std::array<float, 4> gradient{};
  EXPECT_TRUE(std::isnan(spindrift_sampler_gradient(sampler.get(), 0, 0, 0, 0, gradient.data())));
  EXPECT_THAT(spindrift_last_error(), testing::HasSubstr("no gradients"));
}

TEST_F(Samplers, ComeBackFromPlacesThatAreNotNumbers) {
  for (const std::string_view kind : noise_kind_names) {
    const SamplerHandle sampler = open_sampler(
        load(library, "field", {{"noise.kind", std::string(kind)}, {"noise.cells", "f2"}}));
    const float before = value_at(sampler, {1, 2, 3, 4});
    for (const float stray : {std::nanf(""), INFINITY, -3e38F}) value_at(sampler, glm::vec4(stray));
    EXPECT_EQ(value_at(sampler, {1, 2, 3, 4}), before) << kind;
  }
}

TEST_F(Samplers, RefuseBadInput) {
  const SceneHandle scene = load(library, "field");
  const SamplerHandle good = open_sampler(scene);
  spindrift_sampler* sampler = good.get();
  const std::array<std::int64_t, 4> far{0, 0, 0, -2'000'000'000'000'000};
  EXPECT_TRUE(refused(spindrift_sampler_open(scene.get(), far.data(), 0, &sampler), "origin"));
  EXPECT_EQ(sampler, nullptr);
  EXPECT_TRUE(refused(spindrift_sampler_open(scene.get(), nullptr, NAN, &sampler), "time"));
  EXPECT_TRUE(refused(spindrift_sampler_open(scene.get(), nullptr, 0, nullptr), "is null"));
  EXPECT_TRUE(refused(spindrift_sampler_open(nullptr, nullptr, 0, &sampler), "scene is null"));
  EXPECT_TRUE(
      refused(spindrift_sampler_open(load(library, "flow").get(), nullptr, 0, &sampler), "noise"));

  EXPECT_TRUE(std::isnan(spindrift_sampler_value(nullptr, 0, 0, 0, 0)));
  EXPECT_STREQ(spindrift_last_error(), "sampler is null");
  EXPECT_TRUE(std::isnan(spindrift_sampler_gradient(good.get(), 0, 0, 0, 0, nullptr)));
  EXPECT_STREQ(spindrift_last_error(), "gradient is null");
  EXPECT_EQ(spindrift_sampler_close(nullptr), SPINDRIFT_OK);
}

}  // namespace
}  // namespace spindrift::test
