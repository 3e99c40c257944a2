// Reads a grid's range, its histogram and the value under the cursor, a few frames late.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/clock.h"
#include "gl/program.h"

namespace spindrift {

struct Readings {
  static constexpr std::size_t bins = 64;

  std::optional<glm::vec2> range;       // Of every sample.
  std::array<float, bins> histogram{};  // From -1 to 1, of a random few thousand; its peak is 1.
  std::optional<float> under_cursor;
};

// It never waits for the GPU: while one reading is on its way, it does not start another.
class Probe {
 public:
  // Takes a reading in the next frame. `cursor` is a share of the picture, from the bottom left.
  void watch(std::optional<glm::vec2> cursor);
  // Drops the range, and any on its way: the grid has changed.
  void invalidate();

  // Around the pass that draws the picture, which reports through shaders/cursor.glsl.
  void begin(const gl::Program& pass, glm::ivec2 size);
  void end(const gl::Buffer& samples, std::size_t count);

  [[nodiscard]] const Readings& readings() const { return readings_; }
  // Whether the range is of the grid as it is now configured.
  [[nodiscard]] bool is_current() const { return current_; }

 private:
  struct Share {
    float low, high, one;
  };
  static constexpr std::size_t shares = 16384;

  void collect();

  gl::Program survey_{gl::embedded_stage("shaders/survey.comp")};
  gl::Buffer results_{sizeof(float) + shares * sizeof(Share), GL_STREAM_READ};
  std::vector<Share> host_ = std::vector<Share>(shares);
  gl::Fence pending_;
  bool watching_ = false, reading_ = false, surveyed_ = false, current_ = false;
  std::optional<glm::vec2> cursor_;
  Clock::time_point last_survey_;
  Readings readings_;
};

}  // namespace spindrift
