// The keyframes of a scene that has some, with a playhead to scrub.
#pragma once

#include "ui/controls.h"

namespace spindrift::ui {

class Timeline {
 public:
  // Above the timing strip.
  void draw(Controls& controls, float left_edge);
  // With the gap below it, or zero.
  static float height_for(const Settings& settings);

 private:
  void draw_ruler(Controls& controls);
  void draw_heading(const Parameter& parameter, const Track& track, Controls& controls);
  void scrub(Controls& controls) const;
  void draw_lane(const Parameter& parameter, const Track& track, Controls& controls);
  [[nodiscard]] float x_at(double seconds) const;
  [[nodiscard]] double frame_under_mouse() const;

  float left_ = 0, width_ = 1;  // Of the lanes, on the screen.
  double span_ = 1;             // The seconds that they cover.
  std::optional<double> held_;  // The time of the key that is being dragged.
  std::function<void()> change_;
};

// Its outline, or all of it.
void paint_key(ImVec2 centre, ImU32 tint, bool filled);

}  // namespace spindrift::ui
