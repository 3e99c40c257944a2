#include "support/backends.h"
#include "support/process.h"
#include "timing/frame_timer.h"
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
    for (const Mark mark : {Mark::begun, Mark::mapped, Mark::computed, Mark::unmapped,
                            Mark::drawing, Mark::drawn, Mark::ui_drawn}) {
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
