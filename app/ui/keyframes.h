// The user's changes to a scene's keyframes, and to the numbers that have some.
#pragma once

#include <functional>

#include "params/settings.h"

namespace spindrift::ui {

class Controls;

class Keyframes {
 public:
  explicit Keyframes(Controls& controls) : controls_(controls) {}

  // The scene's values at the playhead.
  [[nodiscard]] Settings shown() const;
  // Takes those, changed. A number that has keys gets one at the playhead.
  void request(Settings edited);

  // Adds a key at the playhead, or removes the one that is there.
  void toggle(const Parameter& parameter);
  void change(const Parameter& parameter, const std::function<void(Track&)>& action);
  void toggle_loop();

 private:
  // Keys lie on whole frames of 1/60 s.
  double hold_at_a_frame();

  Controls& controls_;
};

}  // namespace spindrift::ui
