#include "ui/stages.h"

namespace spindrift::ui {

std::span<const Stage> stages() {
  static constexpr std::array<Stage, 5> all{{
      {"map", "Taking the shared buffers from OpenGL", &FrameTimes::map_ms,
       IM_COL32(168, 132, 240, 255)},
      {"compute", "The kernels", &FrameTimes::compute_ms, colour::accent},
      {"unmap", "Handing the buffers back, or copying them", &FrameTimes::unmap_ms,
       IM_COL32(236, 128, 184, 255)},
      {"render", "Turning the buffers into the picture", &FrameTimes::render_ms, colour::caution},
      {"ui", "Drawing these panels", &FrameTimes::ui_ms, colour::good},
  }};
  return all;
}

Label ms_text(double ms) { return Label("{:.{}f}", ms, ms < 10 ? 2 : ms < 100 ? 1 : 0); }

}  // namespace spindrift::ui
