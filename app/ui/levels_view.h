// The noise's histogram, its range and the value under the cursor.
#pragma once

#include "ui/controls.h"

namespace spindrift::ui {

void draw_levels(Controls& controls);

}  // namespace spindrift::ui
