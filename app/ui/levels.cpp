#include "ui/levels.h"

#include <algorithm>

#include "ui/controls.h"

namespace spindrift::ui {

void Levels::watch(std::optional<glm::vec2> cursor) {
  watching_ = true;
  cursor_ = cursor;
}

void Levels::before_frame() {
  Probe* probe = controls_.lab.scene().probe();
  const bool watching = std::exchange(watching_, false);
  if (probe != nullptr && (watching || fitting_)) probe->watch(watching ? cursor_ : std::nullopt);
}

void Levels::after_frame() {
  if (!NoiseStack::is_in(controls_.lab.running().settings.schema())) {
    fitting_ = false;
    return;
  }
  if (fitting_) fit_once_measured();
  measure_saturation();
}

// The range arrives a few frames after the grid that it is of.
void Levels::fit_once_measured() {
  Lab& lab = controls_.lab;
  const Settings& settings = lab.wanted().settings;
  const Probe& probe = *lab.scene().probe();
  if (lab.running().settings != settings || !probe.is_current()) return;
  auto stack = settings.as<NoiseStack>();
  stack.fit_levels(*probe.readings().range);
  lab.request(settings.with(stack));
  fitting_ = false;
}

// It waits for the device, so a drag gets only a few a second.
void Levels::measure_saturation() {
  Lab& lab = controls_.lab;
  if (saturations_of_ == lab.running().settings ||
      Clock::now() - saturations_at_ < std::chrono::milliseconds(200))
    return;
  saturations_of_ = lab.running().settings;
  saturations_at_ = Clock::now();

  const Settings here = lab.scene().simulation().starting_here(lab.running().reduced());
  NoiseFrame frame{here.as<NoiseStack>(), type_of(here).make()->grid(here, {})->shape().region};
  frame.set_time(0);
  Saturations found{};
  try {
    if (std::ranges::any_of(frame.stack.layers, &Layer::is_shaped))
      lab.run([&] { found = LayeredNoise::saturations(lab.backend(), frame); });
  } catch (const Error&) {
    // If the device is lost, the next frame finds that out.
  }
  saturations_ = found;
}

}  // namespace spindrift::ui
