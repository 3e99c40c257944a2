#include "core/format.h"
#include "lab/movie.h"
#include "params/scene_file.h"
#include "support/allocations.h"
#include "support/labs.h"
#include "support/noise.h"
#include "support/process.h"
#include "support/tampered_backend.h"
#include "views/noise_view.h"

namespace spindrift::test {
namespace {

using Labs = InLab;
TEST_ON_EACH_BACKEND(Labs);

TEST_P(Labs, DrawEveryPresetAndKeepItMoving) {
  start(small("flow"));
  for (const Preset& preset : presets()) {
    lab->request(small(preset.name));
    lab->restart();
    const Picture first = frame(fixed_step);
    const auto [darkest, brightest] = std::ranges::minmax(first);
    EXPECT_GT(brightest - darkest, 100) << preset.name;
    // An array has no time, and an orbit of a terrain stands still.
    const bool is_still =
        preset.name == "arrays" || preset.name == "island" || preset.name == "range";
    EXPECT_EQ(frame(fixed_step * 30) == first, is_still) << preset.name;
  }
}

TEST_P(Labs, KeepParticlesTimeAndCameraThroughABackendSwitch) {
  start(small("flow"));
  for (const char* scene : {"spindrift", "beads", "field", "terrain", "clouds"}) {
    lab->request(small(scene));
    lab->request(GetParam());
    lab->restart();
    const Picture at_start = frame();
    for (int i = 0; i < 10; ++i) frame(fixed_step * 6);
    const Picture before = frame();
    ASSERT_GT(mean_difference(before, at_start), 1);

    lab->request(GetParam() == BackendKind::cpu ? BackendKind::gl : BackendKind::cpu);
    EXPECT_THAT(lab->update_now(size), testing::StartsWith("backend="));
    EXPECT_LT(mean_difference(frame(), before), 0.01) << scene;
  }
}

TEST_P(Labs, CanCancelAMovieWithinAFrameOfManySteps) {
  const Folder folder;
  MoviePlan plan;
  plan.path = folder / "a-##.png";
  plan.size = size;
  plan.rate = 1;
  {
    // Its first frame has 60,000 steps.
    Movie movie(plan, small("gravity", {"particles.count=500", "gravity.steps=1000"}), *backend);
    double progress = 0;
    for (int turn = 0; turn < 3; ++turn) {
      EXPECT_FALSE(movie.advance());
      EXPECT_GT(movie.progress(), std::exchange(progress, movie.progress()));
    }
    EXPECT_LT(progress * static_cast<double>(plan.frames), 0.01);
  }
  EXPECT_THAT(folder.names(), testing::IsEmpty());
}

TEST_P(Labs, RunTheOldKernelUntilTheNewOneIsReady) {
  start(small("field"));
  const Picture perlin = frame();
  lab->request(small("field", {"noise.kind=simplex"}));
  EXPECT_EQ(lab->update(size), "");
  EXPECT_TRUE(lab->preparing());
  loop->run_frame({}, nowhere);
  EXPECT_EQ(lab->canvas().read_rgb(), perlin);

  EXPECT_EQ(lab->update_now(size), "noise.kind=simplex");
  EXPECT_NE(frame(), perlin);
}

TEST_P(Labs, ShowASliderInTheNextFrameWithoutCompiling) {
  start(small("field"));
  lab->request(small("field", {"noise.octaves=2", "noise.gain=0.25"}));
  EXPECT_EQ(lab->update(size), "noise.octaves=2; noise.gain=0.25");
}

TEST_P(Labs, MeasureWhatTheyDraw) {
  start(small("field", {"noise.speed=0"}));
  auto& scene = dynamic_cast<NoiseView&>(lab->scene());
  for (int i = 0; i < 3; ++i) {
    scene.probe()->watch(glm::vec2(0.5F));
    frame();
  }
  const std::vector<float> samples = fill(lab->backend(), scene.simulation().frame());
  const Readings& readings = scene.probe()->readings();
  const auto [low, high] = std::ranges::minmax(samples);
  EXPECT_EQ(readings.range, glm::vec2(low, high));
  EXPECT_NEAR(readings.under_cursor.value_or(9), samples.at(100 * 200 + 100), 0.01);
  for (std::size_t bin = 0; bin < Readings::bins; ++bin) {
    const float centre = (static_cast<float>(bin) + 0.5F) / Readings::bins * 2 - 1;
    if (centre < low - 0.04F || centre > high + 0.04F) {
      EXPECT_EQ(readings.histogram.at(bin), 0);
    }
  }
  EXPECT_EQ(std::ranges::max(readings.histogram), 1);
}

TEST_P(Labs, ShowTheNoiseThatTheCommandLineWouldExport) {
  start(small("field"));
  for (const char* name : {"field", "terrain", "clouds"}) {
    const Settings settings = small(name);
    lab->request(settings);
    lab->restart();
    for (int i = 0; i < 7; ++i) frame(fixed_step);
    const NoiseFrame shown = dynamic_cast<NoiseSimulation&>(lab->scene().simulation()).frame();
    const NoiseFrame exported = frame_of(settings, fixed_step * 7);
    EXPECT_TRUE(fill(lab->backend(), shown) == fill(lab->backend(), exported)) << name;

    // Saved here, it starts here.
    const Settings here = lab->running_from_here();
    const Settings saved = parse_any_scene(format_scene(here), "");
    EXPECT_TRUE(fill(lab->backend(), shown) == fill(lab->backend(), frame_of(saved, {}))) << name;
    lab->request(saved);
    lab->restart();
    frame();
    const NoiseFrame reopened = dynamic_cast<NoiseSimulation&>(lab->scene().simulation()).frame();
    EXPECT_TRUE(fill(lab->backend(), shown) == fill(lab->backend(), reopened)) << name;
  }
}

TEST_P(Labs, DrawPointsAsBrightAsSplats) {
  start(small("flow"));
  const Picture splats = frame();
  lab->request(small("flow", {"particles.draw=points"}));
  const Picture points = frame();
  const Picture black(splats.size());
  EXPECT_NEAR(mean_difference(points, black) / mean_difference(splats, black), 1, 0.03);
  EXPECT_LT(mean_difference(points, splats), 0.15 * mean_difference(splats, black));
}

TEST_P(Labs, KeepTheirExposureThroughCountsAndTrails) {
  const auto brightness = [&](const char* assignment) {
    lab->request(small("flow", {"particles.count=300K", assignment}));
    Picture picture;
    for (int i = 0; i < 4; ++i) picture = frame(fixed_step);
    return mean_difference(picture, Picture(picture.size()));
  };
  start(small("flow"));
  const double plain = brightness("light.trails=0");
  EXPECT_NEAR(brightness("particles.count=1M") / plain, 1, 0.02);
  EXPECT_NEAR(brightness("light.trails=1") / plain, 1, 0.02);
}

TEST_P(Labs, LeaveTrailsThatFade) {
  start(small("flow", {"light.trails=0.1"}));
  const Picture lit = frame(std::chrono::milliseconds(100));
  lab->request(small("flow", {"light.trails=0.1", "light.exposure=-6"}));
  const double at_once = mean_difference(frame(fixed_step), lit);
  EXPECT_GT(mean_difference(frame(fixed_step * 30), lit), 5 * at_once);
}

TEST_P(Labs, FollowTheWindowsSize) {
  start(small("flow"));
  const Picture before = frame();
  EXPECT_EQ(lab->update({1, 300}), "size=1x300");
  loop->run_frame({}, nowhere);
  EXPECT_EQ(frame(), before);
}

TEST_P(Labs, RefuseWhatCannotRunAndGoOn) {
  if (backend->free_memory() > std::uint64_t{64} << 30) GTEST_SKIP() << "the largest count fits";
  start(small("flow"));
  const Picture before = frame();
  lab->request(small("flow", {"particles.count=2G", "particles.draw=points"}));
  EXPECT_EQ(frame(), before);
  EXPECT_THAT(lab->take_refusal().value_or(""), testing::HasSubstr("do not fit"));
  EXPECT_EQ(lab->wanted().settings, small("flow"));
}

TEST_P(Labs, TakeTheCountOfPointsThatTheyOfferInARefusal) {
  auto cramped = std::make_unique<TamperedBackend>(std::move(backend));
  cramped->memory = 48 << 20;
  backend = std::move(cramped);
  start(small("flow", {"particles.count=1"}));
  lab->request(small("flow", {"particles.count=2M", "particles.draw=points"}));
  lab->update_now(size);
  EXPECT_THAT(lab->take_refusal().value_or(""), testing::EndsWith("; 1M would"));
  lab->request(small("flow", {"particles.count=1M", "particles.draw=points"}));
  lab->update_now(size);
  EXPECT_EQ(lab->take_refusal(), std::nullopt);
}

// Other programs can only add to a time, so the quickest of several frames is the one to trust.
TEST_P(Labs, TimeWorkOfAKnownRelativeSize) {
  const double long_enough_ms = backend->info().gpu ? 1 : 15;
  constexpr int steps = 4;
  start(small("flow"));
  loop->time_kernels(true);
  const auto quickest = [&](std::int64_t count) {
    lab->request(
        small("flow", {"noise.octaves=6", formatted("particles.count={}", count).c_str()}));
    std::vector<KernelTime> kernels;
    glm::dvec2 ms(1e9);
    for (int i = 0; i < 4; ++i) {
      frame(fixed_step * steps);
      loop->drain();
      loop->take_kernel_times(kernels);
      const auto flow = std::ranges::find(kernels, "particles/flow.h", &KernelTime::path);
      EXPECT_GE(flow->launches, steps);
      ms = glm::min(ms, glm::dvec2(loop->recent().at_age(0).times.compute_ms, flow->ms));
    }
    EXPECT_LE(ms.y, ms.x);
    return ms;
  };
  std::int64_t count = 32 << 10;
  while (quickest(count).x < long_enough_ms) count *= 2;
  EXPECT_TRUE(eventually([&] {
    const glm::dvec2 ratio = quickest(4 * count) / quickest(count);
    return std::abs(ratio.x - 4) < 1 && std::abs(ratio.y - 4) < 1;
  }));
}

TEST_P(Labs, AllocateNothingInASteadyFrame) {
  if (GetParam() == BackendKind::opencl) GTEST_SKIP() << "OpenCL drivers allocate for each command";
  start(small("flow"));
  for (const SimulationType& type : simulation_types()) {
    lab->request(small(type.schema.scene));
    for (int i = 0; i < 20; ++i) frame(fixed_step);
    const std::size_t before = allocations();
    for (int i = 0; i < 10; ++i) {
      loop->note(lab->update(size));
      loop->run_frame(fixed_step, nowhere);
    }
    EXPECT_EQ(allocations(), before) << type.schema.scene;
  }
}

}  // namespace
}  // namespace spindrift::test
