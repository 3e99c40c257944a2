#include "lab/pace.h"
#include "support/backends.h"
#include "support/process.h"
#include "timing/frame_timer.h"
#include "timing/limit.h"
#include "timing/recent_frames.h"
#include "timing/recorder.h"

namespace spindrift::test {
namespace {

// A device whose clock and progress the test moves by hand.
struct FakeDevice {
  double queued_until = 0, done_until = 0;

  FrameTimer::MakeTimestamp timestamps() {
    struct Stamp final : Timestamp {
      explicit Stamp(FakeDevice& owner) : device(owner) {}
      void mark() override { time = device.queued_until; }
      [[nodiscard]] bool reached() const override { return time <= device.done_until; }
      [[nodiscard]] double ms_since(const Timestamp& earlier) const override {
        const auto& start = static_cast<const Stamp&>(earlier);
        EXPECT_TRUE(reached() && &start.device == &device);
        return time - start.time;
      }
      FakeDevice& device;
      double time = 0;
    };
    return [this] { return std::make_unique<Stamp>(*this); };
  }
};

TEST(FrameTimer, PutsLateResultsInTheirOwnFramesAcrossABackendSwitch) {
  FakeDevice gl;
  std::array<FakeDevice, 2> backends;
  std::vector<FrameSample> samples;
  FrameTimer timer(gl.timestamps(), [&](const FrameSample& sample) { samples.push_back(sample); });

  std::vector<double> finish_times;
  for (int frame = 0; frame < 20; ++frame) {
    FakeDevice& device = backends.at(frame / 10);
    if (frame % 10 == 0) timer.use_backend(device.timestamps());
    for (const Mark mark : {Mark::released, Mark::begun, Mark::mapped, Mark::computed,
                            Mark::unmapped, Mark::drawing, Mark::drawn, Mark::ui_drawn}) {
      if (mark == Mark::computed) device.queued_until += frame;
      if (mark == Mark::drawn) gl.queued_until += 100 + frame;
      timer.mark(mark);
    }
    timer.end_frame({.items = frame, .event = {}});
    device.done_until = device.queued_until;
    finish_times.push_back(gl.queued_until);
    if (frame >= 3) gl.done_until = finish_times[frame - 3];
    timer.collect();
    ASSERT_EQ(std::ssize(samples), std::max(frame - 2, 0)) << "it must not wait for the device";
  }

  gl.done_until = gl.queued_until;
  timer.drain();
  ASSERT_EQ(samples.size(), 20);
  for (int frame = 0; frame < 20; ++frame) {
    EXPECT_EQ(samples[frame].label.items, frame);
    EXPECT_EQ(samples[frame].times.compute_ms, frame);
    EXPECT_EQ(samples[frame].times.render_ms, 100 + frame);
  }
}

TEST(FrameTimer, LeavesTheWaitForTheLastFramesDrawingOutOfMapping) {
  FakeDevice gl{.done_until = 100};
  FakeDevice backend{.done_until = 100};
  FrameTimes times;
  FrameTimer timer(gl.timestamps(), [&](const FrameSample& sample) { times = sample.times; });
  timer.use_backend(backend.timestamps());
  // OpenGL is busy until 7, mapping then takes 1, the kernels 2 and unmapping 3.
  for (const auto& [mark, time] : {std::pair{Mark::released, 7},
                                   {Mark::begun, 0},
                                   {Mark::mapped, 8},
                                   {Mark::computed, 10},
                                   {Mark::unmapped, 13},
                                   {Mark::drawing, 13},
                                   {Mark::drawn, 20},
                                   {Mark::ui_drawn, 20}}) {
    gl.queued_until = backend.queued_until = time;
    timer.mark(mark);
  }
  timer.end_frame({});
  timer.drain();
  EXPECT_EQ(std::tie(times.map_ms, times.compute_ms, times.unmap_ms, times.render_ms),
            std::tuple(1, 2, 3, 7));
}

// The steps of 40 frames, each of which takes `step_ms` a step and `rest_ms` more.
std::vector<double> paced_steps(Pace& pace, std::int64_t& frame, double step_ms, double rest_ms,
                                SimTime substep = fixed_step) {
  std::vector<double> steps;
  std::vector<FrameSample> samples;
  for (double elapsed_ms = 50; steps.size() < 40; ++frame) {
    const SimTime owed = sim_time(std::min(elapsed_ms, 50.0) / 1000);
    steps.push_back(seconds(pace.step(frame, owed, substep)) / seconds(substep));
    const double compute_ms = std::ceil(steps.back() - 1e-9) * step_ms;
    elapsed_ms = compute_ms + rest_ms;
    samples.push_back({frame, {}, {.compute_ms = compute_ms}, {}});
    if (samples.size() > 2) pace.learn(samples[samples.size() - 3]);
  }
  return steps;
}

TEST(Pace, CatchesUpOnlyWhereTheKernelsOutrunTheClock) {
  Pace pace;
  std::int64_t frame = 0;
  EXPECT_NEAR(paced_steps(pace, frame, 1, 80).back(), 3, 1e-6);
  pace.forget(frame);
  EXPECT_THAT(paced_steps(pace, frame, 30, 5), testing::Each(testing::DoubleNear(1, 1e-6)));
  EXPECT_NEAR(paced_steps(pace, frame, 5, 20).back(), 30.0 / 1000 * 60, 1e-6);
}

TEST(Pace, SharesManySlowStepsAmongFrames) {
  Pace pace;
  std::int64_t frame = 0;
  const SimTime substep = fixed_step / 1000;
  EXPECT_THAT(paced_steps(pace, frame, 500, 5, substep),
              testing::Each(testing::DoubleNear(1, 1e-6)));
  const std::vector quicker = paced_steps(pace, frame, 5, 5, substep);
  EXPECT_THAT(quicker, testing::Each(testing::Lt(51)));
  EXPECT_NEAR(quicker.back(), 50, 1e-6) << "a quarter of a second";
}

TEST(Limit, NamesThePartThatHoldsTheFrameDown) {
  const auto limit = [](const FrameTimes& times, std::vector<double> refresh_ms = {}) {
    return Limit(times, refresh_ms).name();
  };
  const FrameTimes kernel{
      .frame_ms = 16.7, .cpu_ms = 1, .compute_ms = 12, .render_ms = 1, .present_ms = 15.7};
  EXPECT_EQ(limit(kernel), "kernel");
  EXPECT_EQ(limit(kernel, {6.9, 16.67}), "vsync");
  EXPECT_EQ(limit(kernel, {8.33}), "kernel");
  EXPECT_EQ(limit({.frame_ms = 0.5, .map_ms = 0.15, .compute_ms = 0.2, .unmap_ms = 0.15}),
            "transfer");
  EXPECT_EQ(limit({.frame_ms = 5, .compute_ms = 2, .render_ms = 1.5, .ui_ms = 1.5}), "drawing");
  EXPECT_EQ(limit({.frame_ms = 9, .cpu_ms = 8, .compute_ms = 2, .present_ms = 1}), "CPU");
  EXPECT_EQ(limit({.frame_ms = 5, .cpu_ms = 1, .compute_ms = 1, .present_ms = 4}), "presenting");
}

TEST(RecentFrames, KeepTheNewestAndCountFromTheLastEvent) {
  RecentFrames recent;
  const auto add = [&](std::size_t count, double ms, const char* event = "") {
    for (std::size_t i = 0; i < count; ++i) recent.add({0, {}, {.frame_ms = ms}, {.event = event}});
  };
  add(RecentFrames::capacity + 9, 50);
  EXPECT_EQ(recent.since_event(), RecentFrames::capacity);
  add(1, 99, "backend=gl");
  EXPECT_EQ(recent.since_event(), 1);
  add(2, 1);
  add(1, 7);
  EXPECT_THAT(recent.newest(&FrameTimes::frame_ms, recent.since_event()),
              testing::ElementsAre(1, 1, 7));
  EXPECT_EQ(recent.at_age(3).label.event, "backend=gl");
  EXPECT_EQ(recent.medians(4).frame_ms, 4);
}

TEST(Recorder, NumbersFromItsFirstFrameAndQuotesEvents) {
  const Folder folder;
  Recorder recorder(folder / "a.csv", 5);
  const Clock::time_point start = Clock::now();
  recorder.add({4, start, {}, {}});
  recorder.add({5, start, {8, 7, 1, 2, 3, 4, 5, 6}, {"flow", "cpu", "copy", 9, ""}});
  recorder.add(
      {6, start + std::chrono::milliseconds(8), {}, {"flow", "gl", "native", 9, "a=1, \"2\""}});

  // The rows arrive without a call to finish.
  EXPECT_TRUE(eventually([&] { return read_rows(folder.read("a.csv")).size() == 2; }));
  EXPECT_EQ(folder.read("a.csv"),
            "frame,time_s,frame_ms,cpu_ms,map_ms,compute_ms,unmap_ms,render_ms,ui_ms,present_ms,"
            "scene,backend,transfer,items,event\n"
            "0,0.000000,8.0000,7.0000,1.0000,2.0000,3.0000,4.0000,5.0000,6.0000,flow,cpu,copy,9,\n"
            "1,0.008000,0.0000,0.0000,0.0000,0.0000,0.0000,0.0000,0.0000,0.0000,flow,gl,native,9,"
            "\"a=1, \"\"2\"\"\"\n");
}

TEST(Recorder, ReportsAFullDisk) {
  EXPECT_THAT([] { Recorder("/dev/full", 0).finish(); }, fails_with<Error>("No space left"));
}

}  // namespace
}  // namespace spindrift::test
