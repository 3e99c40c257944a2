#include "scenes/fit.h"

#include <algorithm>

#include "scenes/catalog.h"

namespace spindrift {
namespace {

// Of the 33 ms that a frame has. The rest is for the panels.
constexpr double budget_ms = 26;

// Particles take two steps in a frame that lasts 1/30 s.
double frame_ms(Lab& lab) {
  const Clock::time_point began = Clock::now();
  MappedBuffers buffers(lab.scene().shared_buffers());
  lab.scene().step(2 * fixed_step);
  lab.backend().finish();
  const Clock::time_point stepped = Clock::now();
  buffers.unmap();
  lab.scene().draw(lab.canvas());
  glFinish();
  return milliseconds(stepped - began) * type_of(lab.running().settings).later_cost +
         milliseconds(Clock::now() - stepped);
}

bool change_to(Lab& lab, const Reduction& reduction) {
  lab.request(reduction);
  lab.update_now(lab.size());
  return !lab.take_refusal();
}

// Empty if it is too slow or cannot run. A first frame pays for memory and for drivers' compiling,
// and other programs can only add to a time, so one quick frame settles it.
std::optional<double> try_out(Lab& lab, const Reduction& reduction) try {
  if (!change_to(lab, reduction)) return std::nullopt;
  for (int frame = 0; frame < 4; ++frame) {
    const double ms = frame_ms(lab);
    if (ms <= budget_ms) return ms;
    if (frame > 0 && ms > 2 * budget_ms) break;
  }
  return std::nullopt;
} catch (const Error&) {
  return std::nullopt;
}

double free_memory(const Backend& backend) try {
  return static_cast<double>(backend.free_memory());
} catch (const Error&) {
  return 0;  // The device is lost, which the next frame finds out.
}

}  // namespace

void fit_to_device(Lab& lab) {
  const Settings settings = lab.wanted().settings;
  const auto at = [reduction = lab.wanted().reduction](int level) {
    return Reduction{.level = level, .exempt = reduction.exempt};
  };
  const double room = free_memory(lab.backend()) / 2;
  int good = 0;
  int bad = 1;
  while (bad <= Reduction::full && at(bad).bytes(settings) <= room) ++bad;

  // No trial is more than four times the budget, since a slow device may take a minute a frame.
  std::optional<double> good_ms = at(0).reduces(settings) ? try_out(lab, at(0)) : std::nullopt;
  for (bool overshot = false; good_ms && good + 1 < bad;) {
    const double most_work = at(good).work(settings) * 4 * budget_ms / *good_ms;
    const int highest = overshot ? (good + bad) / 2 : bad - 1;
    int next = good + 1;
    while (next < highest && at(next + 1).work(settings) <= most_work) ++next;
    if (const std::optional<double> ms = try_out(lab, at(next))) {
      good = next;
      good_ms = ms;
    } else {
      bad = next;
      overshot = true;
    }
  }
  change_to(lab, at(good));
}

}  // namespace spindrift
