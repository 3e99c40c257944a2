// The window while a frame takes long.

#include <thread>

#include "simulations/catalog.h"
#include "stress/in_window.h"
#include "support/tampered_backend.h"

namespace spindrift::test {
namespace {

using namespace std::chrono_literals;

// A small field whose launches can be held up, on whichever thread makes them.
class SlowFrames : public InWindow {
 protected:
  void start_slow() {
    auto backend = std::make_unique<TamperedBackend>(open_backend(BackendKind::cpu, {}));
    backend->before_launch = [this](KernelId id, Launch&) {
      if (id.path().ends_with("grid.h")) on_launch();
    };
    start(with_number(load_scene("field"), "field.resolution", 32), std::move(backend));
  }
  [[nodiscard]] std::ptrdiff_t screenshots() const {
    return std::ranges::count_if(folder.names(),
                                 [](const std::string& name) { return name.ends_with(".png"); });
  }

  std::function<void()> on_launch = [] {};
};

TEST_F(SlowFrames, LeaveTheKeysWorkingWhileTheyRun) {
  start_slow();
  bool answered = false;
  run([&](ui::Controls& controls) {
    if (loop->frames() == 3) {
      glfwFocusWindow(window->handle());
      // A change is all the warning that the window gets.
      lab->request(with_number(controls.settings(), "noise.octaves", 3));
      on_launch = [&] {
        desktop->xdotool("key space key p");
        answered = eventually([&] { return screenshots() > 0; });
      };
    }
    if (loop->frames() < 4) return;
    on_launch = [] {};
    EXPECT_TRUE(controls.playback.paused());
    if (loop->frames() == 5) quit(controls);
  });
  EXPECT_TRUE(answered) << "the launch did not end until the key had been answered";
  loop->drain();
  EXPECT_EQ(loop->recent().at_age(1).label.event, "noise.octaves=3");
  EXPECT_EQ(loop->recent().at_age(0).label.event, "pause; screenshot");
}

TEST_F(SlowFrames, AreRecordedAsOneRowEachWithAllTheirTime) {
  start_slow();
  int launches = 0;
  on_launch = [&] {
    ++launches;
    std::this_thread::sleep_for(300ms);  // Long enough for the panels to be drawn meanwhile.
  };
  run([&](ui::Controls& controls) {
    if (loop->frames() == 3) quit(controls);
  });
  loop->drain();
  ASSERT_EQ(loop->recent().size(), 3);
  EXPECT_EQ(launches, 4) << "one for each frame, and one for the layer's thumbnail";
  for (std::size_t age = 0; age < 3; ++age) {
    const FrameTimes& times = loop->recent().at_age(age).times;
    EXPECT_GE(times.compute_ms, 300);
    EXPECT_GE(times.cpu_ms, times.compute_ms);
    EXPECT_NEAR(times.cpu_ms + times.present_ms, times.frame_ms, 1e-6);
  }
}

TEST(Forecasts, TrustAFrameOnlyAfterAQuickStepSinceTheLastChange) {
  Forecast forecast;
  auto frame = [&, number = std::int64_t{0}](SimTime step, double ms) mutable {
    const bool quick = forecast.is_quick(number, step);
    forecast.learn({.frame = number++, .start = {}, .times = {.compute_ms = ms}, .label = {}});
    return quick;
  };
  EXPECT_FALSE(frame({}, 1));
  EXPECT_TRUE(frame({}, 1)) << "it stands still";
  EXPECT_FALSE(frame(fixed_step / 2, 1));
  EXPECT_FALSE(frame(fixed_step / 2, 1)) << "it has not yet taken a step";
  EXPECT_TRUE(frame(fixed_step, 40));
  EXPECT_FALSE(frame(fixed_step, 1));
  EXPECT_TRUE(frame(fixed_step, 1));
  forecast.forget(7);
  EXPECT_FALSE(frame({}, 1));
}

}  // namespace
}  // namespace spindrift::test
