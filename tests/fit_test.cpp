// Presets are sized for the device, and their settings stay whole.

#include <thread>

#include "lab/fit.h"
#include "support/labs.h"
#include "support/process.h"
#include "support/tampered_backend.h"
#include "views/noise_view.h"

namespace spindrift::test {
namespace {

class Fitting : public InLab {
 protected:
  // The count that the opening preset gets, on a device that takes this long for a million
  // particles' step. The real one does next to nothing.
  std::int64_t fitted_count(double ms_a_million, std::uint64_t memory) {
    auto device = std::make_unique<TamperedBackend>(open_backend(GetParam(), {}));
    device->memory = memory;
    device->before_launch = [=](KernelId, Launch& launch) {
      const double ms = ms_a_million * std::exchange(launch.extent.x, 1) / (1 << 20);
      std::this_thread::sleep_for(std::chrono::duration<double, std::milli>(ms));
    };
    backend = std::move(device);
    size = {16, 16};
    loop.reset();
    start(load_scene(opening_preset), Reduction::smallest());
    lab->fit();
    EXPECT_EQ(lab->running().settings, load_scene(opening_preset));
    EXPECT_TRUE(lab->is_settled() && lab->running().reduction.measured);
    return lab->status().items;
  }
};
INSTANTIATE_TEST_SUITE_P(, Fitting, testing::Values(BackendKind::cpu), backend_name);

// Other programs can only make a device seem slower.
TEST_P(Fitting, FollowsTheDevicesSpeedAndMemory) {
  constexpr std::uint64_t plenty = std::uint64_t{1} << 40;
  EXPECT_EQ(fitted_count(100, plenty), 512 << 10);
  EXPECT_LE(fitted_count(3, plenty), 4 << 20) << "two steps of more would take over 26 ms";
  EXPECT_LE(fitted_count(0, 200 << 20), 3 << 20);
  EXPECT_TRUE(eventually([&] { return fitted_count(3, plenty) >= 3 << 20; }));
  EXPECT_TRUE(eventually([&] { return fitted_count(0, 200 << 20) >= 2 << 20; }));
  EXPECT_TRUE(eventually([&] { return fitted_count(0, plenty) == 16 << 20; }));
}

TEST_P(Fitting, KeepsThePlaceWhenAPresetGoesToFullSize) {
  Settings terrain = load_scene("terrain");
  terrain.assign("terrain.resolution=1536");
  start(terrain, Reduction::smallest());
  frame(std::chrono::seconds(9));
  const auto origin = [&] {
    return glm::dvec2(lab->running_from_here().as<NoiseStack>().start.origin);
  };
  const glm::dvec2 reduced = origin();
  ASSERT_GT(glm::length(reduced), 100);
  lab->request(Reduction());
  frame();
  EXPECT_EQ(lab->status().items, 1536 * 1536);
  EXPECT_LT(glm::distance(origin(), reduced), 3);
}

TEST(Reductions, GrowWithTheirLevelAndSpareWhatTheUserSet) {
  for (const Preset& preset : presets()) {
    const Settings& whole = preset.settings;
    EXPECT_EQ(Reduction().applied_to(whole), whole);
    for (int level = 0; level < Reduction::full; ++level)
      EXPECT_LE(Reduction{level}.work(whole), Reduction{level + 1}.work(whole)) << preset.name;
  }
  const Settings sandstorm = load_scene("sandstorm");
  EXPECT_THAT(changes(sandstorm,
                      Reduction{.level = 0, .exempt = {"particles.count"}}.applied_to(sandstorm)),
              testing::ElementsAre("forces.steps=2", "light.samples=4"));
}

}  // namespace
}  // namespace spindrift::test
