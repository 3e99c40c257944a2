// Measures the noise on screen for the panel, and fits its levels.
#pragma once

#include "core/clock.h"
#include "params/settings.h"
#include "simulations/noise/layered_noise.h"

namespace spindrift::ui {

class Controls;

class Levels {
 public:
  explicit Levels(Controls& controls) : controls_(controls) {}

  // Has the next frame take readings. `cursor` is a share of the picture, from the bottom left.
  void watch(std::optional<glm::vec2> cursor);
  void fit() { fitting_ = true; }
  [[nodiscard]] const Saturations& saturations() const { return saturations_; }

  void before_frame();
  void after_frame();

 private:
  void fit_once_measured();
  void measure_saturation();

  Controls& controls_;
  bool watching_ = false, fitting_ = false;
  std::optional<glm::vec2> cursor_;
  Saturations saturations_{};
  std::optional<Settings> saturations_of_;
  Clock::time_point saturations_at_;
};

}  // namespace spindrift::ui
