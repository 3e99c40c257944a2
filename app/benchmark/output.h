// What a scene's kernels made in one frame, kept small enough to compare between backends.
#pragma once

#include "benchmark/contest.h"
#include "scenes/frame_runner.h"

namespace spindrift {

class Output {
 public:
  // Once the frame has run.
  Output(const Frame& frame, const Settings& settings);

  // Where both are exact, anything but the same picture is different.
  [[nodiscard]] Agreement compare_with(const Output& reference) const;

 private:
  bool exact_;
  std::vector<std::size_t> digests_;  // Of the shared buffers as OpenGL sees them, piece by piece.
  std::vector<std::uint8_t> picture_;
};

}  // namespace spindrift
