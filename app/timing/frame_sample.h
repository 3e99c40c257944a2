// What one frame cost. docs/timings.md says what each stage covers.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/clock.h"

namespace spindrift {

struct FrameTimes {
  double frame_ms = 0, cpu_ms = 0;
  double map_ms = 0, compute_ms = 0, unmap_ms = 0;
  double render_ms = 0, ui_ms = 0, present_ms = 0;

  [[nodiscard]] double transfer_ms() const { return map_ms + unmap_ms; }
};

struct FrameColumn {
  std::string_view name;
  double FrameTimes::* ms;
};

// In a recording's order.
inline constexpr std::array<FrameColumn, 8> frame_columns{
    {{"frame_ms", &FrameTimes::frame_ms},
     {"cpu_ms", &FrameTimes::cpu_ms},
     {"map_ms", &FrameTimes::map_ms},
     {"compute_ms", &FrameTimes::compute_ms},
     {"unmap_ms", &FrameTimes::unmap_ms},
     {"render_ms", &FrameTimes::render_ms},
     {"ui_ms", &FrameTimes::ui_ms},
     {"present_ms", &FrameTimes::present_ms}}};

// What a frame ran. The views are of names that live as long as the program.
struct FrameLabel {
  std::string_view scene{}, backend{}, transfer{};
  std::int64_t items = 0;
  std::string event;
};

struct FrameSample {
  std::int64_t frame = 0;
  Clock::time_point start;
  FrameTimes times;
  FrameLabel label;
};

}  // namespace spindrift
