// The top of the panel's Kernel section: the examples, a new kernel, and the file that is open.
#pragma once

#include "ui/controls.h"

namespace spindrift::ui {

void draw_kernel_choice(Controls& controls);

}  // namespace spindrift::ui
