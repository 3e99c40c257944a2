#include "lab/fit.h"

#include <algorithm>

#include "core/error.h"
#include "simulations/registry.h"

namespace spindrift {
namespace {

// Of the 33 ms that a frame has. The rest is for the panels.
constexpr double budget_ms = 26;

// Their frames reuse nothing, as when a slider is dragged.
class Trials : NonMovable {
 public:
  Trials(RunningScene& scene, const Settings& settings, Reduction reduction)
      : scene_(scene), settings_(settings), running_(std::move(reduction)) {
    scene.set_effort({.reuses = false, .finishes = false});
  }
  ~Trials() { scene_.set_effort(usual_); }

  [[nodiscard]] Reduction at(int level) const {
    return {.level = level, .exempt = running_.exempt};
  }
  [[nodiscard]] int level() const { return running_.level; }

  bool change_to(int level) try {
    scene_.configure(at(level).applied_to(settings_), scene_.canvas().size());
    running_.level = level;
    return true;
  } catch (const Error&) {
    return false;
  }

  // Empty if it is too slow or cannot run. A first frame pays for memory and for drivers'
  // compiling, and other programs can only add to a time, so one quick frame settles it.
  std::optional<double> try_out(int level) try {
    if (!change_to(level)) return std::nullopt;
    for (int frame = 0; frame < 4; ++frame) {
      const double ms = frame_ms();
      if (ms <= budget_ms) return ms;
      if (frame > 0 && ms > 2 * budget_ms) break;
    }
    return std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }

 private:
  // Particles take two steps in a frame that lasts 1/30 s.
  double frame_ms() {
    const Clock::time_point began = Clock::now();
    View& view = scene_.view();
    MappedBuffers buffers(view.shared_buffers());
    view.step(2 * fixed_step);
    scene_.backend().finish();
    const Clock::time_point stepped = Clock::now();
    buffers.unmap();
    view.draw(scene_.canvas());
    glFinish();
    return milliseconds(stepped - began) * type_of(settings_).later_cost +
           milliseconds(Clock::now() - stepped);
  }

  RunningScene& scene_;
  const Settings& settings_;
  Reduction running_;
  Effort usual_ = scene_.effort();
};

double free_memory(const Backend& backend) try {
  return static_cast<double>(backend.free_memory());
} catch (const Error&) {
  return 0;  // The device is lost, which the next frame finds out.
}

}  // namespace

Reduction fit_to_device(RunningScene& scene, const Settings& settings, const Reduction& reduction) {
  Trials trials(scene, settings, reduction);
  const auto at = [&](int level) { return trials.at(level); };
  const double room = free_memory(scene.backend()) / 2;
  int good = 0;
  int bad = 1;
  while (bad <= Reduction::full && at(bad).bytes(settings) <= room) ++bad;

  // No trial is more than four times the budget, since a slow device may take a minute a frame.
  std::optional<double> good_ms = at(0).reduces(settings) ? trials.try_out(0) : std::nullopt;
  for (bool overshot = false; good_ms && good + 1 < bad;) {
    const double most_work = at(good).work(settings) * 4 * budget_ms / *good_ms;
    const int highest = overshot ? (good + bad) / 2 : bad - 1;
    int next = good + 1;
    while (next < highest && at(next + 1).work(settings) <= most_work) ++next;
    if (const std::optional<double> ms = trials.try_out(next)) {
      good = next;
      good_ms = ms;
    } else {
      bad = next;
      overshot = true;
    }
  }
  trials.change_to(good);
  return at(trials.level());
}

}  // namespace spindrift
