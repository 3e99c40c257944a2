// Says which part of a frame holds the frame rate down.
#pragma once

#include <span>

#include "timing/frame_sample.h"

namespace spindrift {

struct Limit {
  enum class Kind { kernel, transfer, drawing, cpu, presenting, vsync };

  // `typical` is the median of each stage. `refresh_ms` has each display's, if vsync is on.
  explicit Limit(const FrameTimes& typical, std::span<const double> refresh_ms = {});

  [[nodiscard]] std::string_view name() const;
  // A sentence, and then what would help.
  [[nodiscard]] std::string_view in_words() const;
  [[nodiscard]] std::string_view advice() const;

  Kind kind;
  double ms;  // What that part takes; for vsync, the time to spare.
};

}  // namespace spindrift
