// A frame's stages as the panels name and colour them.
#pragma once

#include <span>

#include "timing/frame_sample.h"
#include "ui/widgets.h"

namespace spindrift::ui {

struct Stage {
  const char* name;
  const char* help;
  double FrameTimes::* ms;
  ImU32 tint;
};

// In the order they run.
std::span<const Stage> stages();

// Of the part of a frame that no stage covers.
inline constexpr ImU32 rest_tint = IM_COL32(255, 255, 255, 30);

// Calls `paint(from_ms, to_ms, tint)` for each stage in turn, and then for the rest of the frame.
template <class Paint>
void stack_stages(const FrameTimes& times, Paint paint) {
  double below = 0;
  for (const Stage& stage : stages()) {
    paint(below, below + times.*stage.ms, stage.tint);
    below += times.*stage.ms;
  }
  if (below < times.frame_ms) paint(below, times.frame_ms, rest_tint);
}

Label ms_text(double ms);

}  // namespace spindrift::ui
