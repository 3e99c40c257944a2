// Has the simulation measure itself while the panel is there to show it, and plots the readings.
#pragma once

#include <vector>

#include "core/clock.h"
#include "simulations/gauge.h"

namespace spindrift::ui {

class Controls;

class Gauges {
 public:
  explicit Gauges(Controls& controls) : controls_(controls) {}

  void draw() const;
  void after_frame();

 private:
  Controls& controls_;
  std::vector<Gauge> shown_;  // A copy, since the panel is drawn while the scene is busy.
  Clock::time_point due_;
};

}  // namespace spindrift::ui
