// What floats over the picture: notices and the list of shortcuts.
#pragma once

#include "ui/controls.h"
#include "ui/theme.h"

namespace spindrift::ui {

// A kernel's mistakes stay above them until they are mended.
void draw_notices(Notices& notices, const LiveKernel& kernel, float right_edge);
void draw_shortcuts(Controls& controls, const Fonts& fonts);

}  // namespace spindrift::ui
