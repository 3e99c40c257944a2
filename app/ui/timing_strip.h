// The strip along the bottom: playback, the frame-time graph and the Record button.
#pragma once

#include "ui/controls.h"
#include "ui/theme.h"

namespace spindrift::ui {

void draw_timing_strip(Controls& controls, const Fonts& fonts, float left_edge);

// The lowest y that a panel may reach and still leave the strip clear.
float above_timing_strip();

}  // namespace spindrift::ui
