// Frame times read from a file: Spindrift's own recording or benchmark, or a PresentMon or MangoHud
// log.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "core/files.h"

namespace spindrift {

enum class Stage { cpu, present, map, compute, unmap, render, ui };
inline constexpr std::array<std::string_view, 7> stage_columns{
    "cpu_ms", "present_ms", "map_ms", "compute_ms", "unmap_ms", "render_ms", "ui_ms"};

// Such as "backend" and "cuda".
using Conditions = std::map<std::string, std::string>;

// Frames that ran under the same conditions.
struct Series {
  std::string name;
  std::vector<double> frame_ms{};
  std::array<std::vector<float>, stage_columns.size()> stages{};  // Empty except in a recording.
  Conditions changed{};  // Since the series before, or for the first, since the capture began.
  double sample_ms = 0;  // If its rows are samples and not every frame, how far apart they are.
  // How long each picture was on the screen, if a log says. Frames may be dropped or generated.
  std::vector<double> displayed_ms{};
  bool generated = false;  // Whether only those times say how smooth it was.

  [[nodiscard]] const std::vector<float>& stage(Stage which) const {
    return stages.at(static_cast<std::size_t>(which));
  }
  [[nodiscard]] bool has_stages() const { return !stages.front().empty(); }
};

struct Capture {
  static constexpr std::size_t most_frames = 100'000'000;
  static constexpr std::size_t most_series = 10'000;

  std::string name;  // Its path.
  std::string_view format;
  // A recording's follow one another. A log's ran side by side.
  std::vector<Series> series{};
  Conditions at_start{};
  std::vector<std::string> notes{};

  [[nodiscard]] Conditions conditions_of(std::size_t index) const;
};

// Has at least one series, and none without frames. Throws InputError, naming the line and cause.
Capture read_capture(const Path& path);

}  // namespace spindrift
