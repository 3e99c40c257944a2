// Draws a scene for the library, one picture at a time.
#pragma once

#include "capi/interruption.h"
#include "views/view.h"

namespace spindrift::capi {

// It lives on a thread that has an OpenGL context. A picture depends only on the arguments, and
// not on those that came before it.
class Still {
 public:
  Still(Backend& backend, Interruption& interruption)
      : backend_(backend), interruption_(interruption) {}

  // `particles` have been stepped to that time already. A scene without any is played to it.
  Image draw(Settings settings, glm::ivec2 size, SimTime time,
             const std::shared_ptr<Simulation>& particles);

 private:
  void play_until(SimTime time, const Settings& settings);

  Backend& backend_;
  Interruption& interruption_;
  std::optional<Canvas> canvas_;
  std::optional<ImageReader> reader_;
  std::unique_ptr<View> view_;
  std::optional<Settings> played_;  // Empty while the view is not to be trusted.
  SimTime passed_{};
};

}  // namespace spindrift::capi
