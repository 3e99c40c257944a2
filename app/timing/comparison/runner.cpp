#include "timing/comparison/runner.h"

#include <algorithm>

#include "core/error.h"
#include "simulations/catalog.h"
#include "timing/comparison/frame_digest.h"
#include "timing/statistics.h"

namespace spindrift {
namespace {

// Long enough for a GPU to raise its clock after another backend's turn.
constexpr double warm_up_ms = 80;
// Such a frame warms everything up by itself.
constexpr double slow_frame_ms = 300;
// With fewer, the frames that the host runs ahead of the device would sway the median.
constexpr std::size_t fewest_for_a_median = 8;

double ms_since(Clock::time_point start) { return milliseconds(Clock::now() - start); }

// A scene from its start, on one backend. Each round makes its own, so that all rounds do the same
// work and only one backend holds memory at a time.
class Turn {
 public:
  // Runs the first frame.
  Turn(const Settings& settings, Backend& backend, const Canvas& canvas)
      : settings_(settings),
        scene_(make_view(settings)),
        frame_{settings.schema().scene, *scene_, backend, canvas, fixed_step} {
    scene_->simulation().set_effort({.reuses = false});
    scene_->load(backend, settings, canvas.size());
    runner_.time_kernels(true);
    time_frames([] { return false; });
  }

  [[nodiscard]] FrameDigest output() const { return {frame_, settings_}; }
  [[nodiscard]] std::int64_t items() const { return scene_->simulation().items(); }
  // These two are of the last call of `time_frames`, or else of the first frame.
  [[nodiscard]] const FrameTimes& typical() const { return typical_; }
  [[nodiscard]] std::int64_t frames() const { return frames_; }

  // With frames that take no step, so that a fast backend gets no further than a slow one.
  void warm_up() {
    runner_.time_kernels(false);
    if (typical_.frame_ms > slow_frame_ms) return;
    Frame paused = frame_;
    paused.step = {};
    for (const auto start = Clock::now(); ms_since(start) < warm_up_ms;)
      runner_.run(paused, nowhere_);
    runner_.drain();
  }

  // One frame, and then more for as long as `go_on` says.
  void time_frames(const std::function<bool()>& go_on) {
    times_.clear();
    runner_.take_kernel_times(kernels_);
    runner_.skip_gap();
    const auto start = Clock::now();
    do {
      runner_.run(frame_, nowhere_);
    } while (go_on());
    runner_.drain();

    frames_ = std::ssize(times_);
    typical_ = median_times(times_);
    if (times_.size() < fewest_for_a_median) {
      typical_.frame_ms = ms_since(start) / static_cast<double>(frames_);
      typical_.present_ms = std::max(typical_.frame_ms - typical_.cpu_ms, 0.0);
    }
  }

  // In frames of their own, since it slows them. If frames are slow, the first one's times do.
  std::vector<KernelTime> time_kernels() {
    if (typical_.frame_ms < slow_frame_ms) {
      runner_.time_kernels(true);
      time_frames([start = Clock::now()] { return ms_since(start) < warm_up_ms; });
    }
    runner_.take_kernel_times(kernels_);
    return kernels_;
  }

 private:
  const Settings& settings_;
  std::unique_ptr<View> scene_;
  Frame frame_;
  Display nowhere_;
  std::vector<FrameTimes> times_;
  FrameTimes typical_;
  std::int64_t frames_ = 0;
  std::vector<KernelTime> kernels_;
  FrameRunner runner_{[this](const FrameSample& sample) { times_.push_back(sample.times); }};
};

// One workload's comparison, while it runs.
class RunningComparison {
 public:
  RunningComparison(const Workload& workload, const Rules& rules, Backend& cpu)
      : comparison{workload, rules.size}, rules_(rules), canvas_(rules.size) {
    try {
      cpu_compile_ms_ = compile(cpu);
      reference_ = Turn(workload.settings, cpu, canvas_).output();
    } catch (const InputError&) {
      throw;
    } catch (const Error&) {
      // The others may have the memory that it lacks. They are then marked as unchecked.
    }
  }

  // Adds a round to `entry`, unless its time is spent.
  void take_turn(Backend& backend, Entry& entry, double& spent_ms,
                 const std::function<bool()>& wanted) {
    const double limit_ms = rules_.seconds * 1000;
    entry.cut_short |= spent_ms >= limit_ms;
    if (spent_ms >= limit_ms) return;
    const bool first = !entry.timed();
    if (first)
      entry.compile_ms =
          entry.backend.kind == BackendKind::cpu ? cpu_compile_ms_ : compile(backend);

    const auto start = Clock::now();
    Turn turn(comparison.workload.settings, backend, canvas_);
    comparison.items = turn.items();
    const double first_frame_ms = ms_since(start);
    entry.backend = backend.info();
    if (first) check(turn, entry);
    const auto checked = Clock::now();
    turn.warm_up();
    if (first) entry.warm_up_ms = first_frame_ms + ms_since(checked);

    // A first frame that takes the whole limit has to stand for the rest.
    const auto timing = Clock::now();
    if (turn.typical().frame_ms < limit_ms) {
      turn.time_frames([&, frames = std::int64_t{0}]() mutable {
        return ++frames < rules_.frames && ms_since(timing) < limit_ms / rules_.rounds && wanted();
      });
    }
    entry.rounds.push_back(turn.typical());
    entry.frames += turn.frames();
    entry.cut_short |= turn.frames() < rules_.frames;
    if (first) entry.kernels = turn.time_kernels();
    spent_ms += first_frame_ms + ms_since(checked);
  }

  Comparison comparison;

 private:
  // Returns the milliseconds that it took.
  double compile(Backend& backend) const {
    const Settings& settings = comparison.workload.settings;
    const auto start = Clock::now();
    for (const KernelId id : type_of(settings).kernels_on(backend, settings)) backend.kernel(id);
    return ms_since(start);
  }

  void check(const Turn& turn, Entry& entry) const {
    if (!reference_) return;
    entry.agreement = turn.output().compare_with(*reference_);
    if (entry.agreement == Agreement::different) throw Error("its output differs from the CPU's");
    if (entry.backend.kind == BackendKind::cpu) entry.agreement = Agreement::reference;
  }

  const Rules& rules_;
  Canvas canvas_;
  std::optional<FrameDigest> reference_;
  double cpu_compile_ms_ = 0;
};

}  // namespace

ComparisonRunner::ComparisonRunner(std::span<const BackendKind> kinds, const Opener& open,
                                   Rules rules)
    : rules_(rules), cpu_(open(BackendKind::cpu)) {
  for (const BackendKind kind : kinds) {
    try {
      backends_.push_back(kind == BackendKind::cpu ? cpu_ : open(kind));
    } catch (const InputError&) {
      throw;
    } catch (const Error& error) {
      unavailable_.emplace_back(kind).failure = error.what();
    }
  }
}

std::optional<Comparison> ComparisonRunner::run(const Workload& workload, const Watcher& watcher) {
  if (!watcher(0, BackendKind::cpu)) return std::nullopt;
  RunningComparison running(workload, rules_, *cpu_);
  std::vector<Entry>& entries = running.comparison.entries;
  for (const auto& backend : backends_)
    entries.emplace_back(backend->info().kind).backend = backend->info();

  std::vector<double> spent_ms(entries.size());
  const std::size_t turns = entries.size() * rules_.rounds;
  for (std::size_t turn = 0; turn < turns; ++turn) {
    // Each round starts with the next backend, so that none always follows the same one.
    const std::size_t index = (turn + turn / entries.size()) % entries.size();
    Entry& entry = entries[index];
    const auto wanted = [&] {
      return watcher(static_cast<double>(turn) / static_cast<double>(turns), entry.backend.kind);
    };
    try {
      if (entry.failure.empty())
        running.take_turn(*backends_[index], entry, spent_ms[index], wanted);
    } catch (const Error& error) {
      entry.failure = error.what();
      entry.rounds.clear();
    }
    if (!wanted()) return std::nullopt;
  }
  return std::move(running.comparison);
}

}  // namespace spindrift
