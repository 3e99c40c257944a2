// What floats over the picture: notices and the list of shortcuts.
#pragma once

#include "ui/controls.h"
#include "ui/theme.h"

namespace spindrift::ui {

void draw_notices(Notices& notices, float right_edge);
void draw_shortcuts(Controls& controls, const Fonts& fonts);

}  // namespace spindrift::ui
