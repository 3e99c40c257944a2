// Where a movie's frames go: numbered PNG or EXR files, or a video by way of ffmpeg.
#pragma once

#include <memory>

#include "io/png.h"
#include "io/sequence.h"

namespace spindrift {

// Its path is a video's, or has a run of # for the frame's number, or is that of the only frame.
struct MoviePlan : Sequence {
  static constexpr int usual_subframes = 8, most_subframes = 1024;

  glm::ivec2 size{1920, 1080};
  bool has_alpha = false;
  double shutter = 0;  // The share of a frame for which it is open.
  int subframes = 1;

  [[nodiscard]] static bool is_movie(const Path& path);
  // What its writer takes. Throws InputError if there is none.
  [[nodiscard]] PixelFormat pixel_format() const;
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
std::unique_ptr<FrameWriter> prores_writer(const MoviePlan& plan);
std::unique_ptr<FrameWriter> exr_sequence_writer(const MoviePlan& plan);
std::unique_ptr<FrameWriter> png_sequence_writer(const MoviePlan& plan);

}  // namespace spindrift
