// Where a movie's frames go: numbered PNG files, or an .mp4 by way of ffmpeg.
#pragma once

#include <memory>

#include "io/png.h"
#include "io/task.h"

namespace spindrift {

struct MoviePlan {
  static constexpr std::int64_t most_frames = 1'000'000;
  static constexpr int highest_rate = 240;

  Path path;  // An .mp4, or a .png with a run of # for the frame's number.
  glm::ivec2 size{1920, 1080};
  std::int64_t frames = 300;
  std::int64_t skipped = 0;  // Frames that are run first, and not saved.
  int rate = 60;             // Frames a second.

  [[nodiscard]] static bool is_movie(const Path& path);
  // For numbered files.
  [[nodiscard]] Path path_of(std::int64_t frame) const;
};

// Older files stay as they are until `finish`.
class FrameWriter : NonMovable {
 public:
  virtual ~FrameWriter() = default;

  // How many calls of `write` may run at once, on different threads.
  [[nodiscard]] virtual std::size_t width() const { return 1; }
  virtual void write(std::int64_t frame, const Image& image) = 0;
  virtual void finish() = 0;
};

// Throws if the plan cannot be carried out.
std::unique_ptr<FrameWriter> frame_writer(const MoviePlan& plan);
std::unique_ptr<FrameWriter> mp4_writer(const MoviePlan& plan);
std::unique_ptr<FrameWriter> png_sequence_writer(const MoviePlan& plan);

}  // namespace spindrift
