// Frames at a fixed rate, and a numbered file for each.
#pragma once

#include "io/task.h"
#include "params/settings.h"
#include "simulations/time.h"

namespace spindrift {

struct Sequence {
  static constexpr std::int64_t most_frames = 1'000'000;
  static constexpr int highest_rate = 240;

  Path path;
  std::int64_t frames = 300;
  std::int64_t skipped = 0;  // Frames that are run first, and not saved.
  int rate = 60;             // Frames a second.

  // With the frame's number in place of any run of #.
  [[nodiscard]] Path path_of(std::int64_t frame) const;
  // Throws InputError if a frame would overwrite a file that the scene reads.
  void require_other_files(const Settings& settings) const;
  // When a frame ends. It counts from the start, so that no rate can drift.
  [[nodiscard]] SimTime time_of(std::int64_t frame) const {
    return SimTime(std::chrono::seconds(frame + skipped + 1)) / rate;
  }

  // Has `write` make each frame's file, and any that go beside it, in a hidden folder. None takes
  // its place until all are whole.
  using Writer = std::function<void(const Path& path, SimTime time, const Progress& progress)>;
  void write_each(const Writer& write, const Progress& progress) const;
};

}  // namespace spindrift
