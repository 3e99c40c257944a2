// The panel with the scene, its presets, the backend and the parameters.
#pragma once

#include "ui/controls.h"
#include "ui/parameter_list.h"

namespace spindrift::ui {

class SidePanel {
 public:
  // Its right edge.
  static float edge();

  void draw(Controls& controls, const Fonts& fonts);

 private:
  ParameterList parameters_;
};

}  // namespace spindrift::ui
