// Measures the noise on screen for the panel, and fits its levels.
#pragma once

#include "core/clock.h"
#include "gl/objects.h"
#include "params/settings.h"
#include "simulations/noise/layer_survey.h"

namespace spindrift::ui {

class Controls;

class Levels {
 public:
  explicit Levels(Controls& controls) : controls_(controls) {}

  // Has the next frame take readings. `cursor` is a share of the picture, from the bottom left.
  void watch(std::optional<glm::vec2> cursor);
  void fit() { fitting_ = true; }
  [[nodiscard]] const LayerSurvey& survey_of(std::size_t layer) const { return surveys_.at(layer); }
  // The layers' own, one above the other. Null until they have been measured.
  [[nodiscard]] const gl::Texture* thumbnails() const {
    return thumbnails_ ? &*thumbnails_ : nullptr;
  }

  void before_frame();
  void after_frame();

 private:
  void fit_once_measured();
  void survey_layers();
  void paint_thumbnails();

  Controls& controls_;
  bool watching_ = false, fitting_ = false;
  std::optional<glm::vec2> cursor_;
  std::vector<LayerSurvey> surveys_{NoiseStack::most_layers};
  std::optional<gl::Texture> thumbnails_;
  std::optional<Settings> seen_;
  std::optional<NoiseStack> surveyed_;
  Clock::time_point surveyed_at_;
};

}  // namespace spindrift::ui
