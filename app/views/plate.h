// Gathers a frame's sub-frames in linear light, for alpha, motion blur and high dynamic range.
#pragma once

#include "views/film.h"

namespace spindrift {

class Plate {
 public:
  Plate(glm::ivec2 size, bool is_cut_out) : mean_(size, GL_RGBA32F), is_cut_out_(is_cut_out) {}

  // Whether it has alpha in place of a background.
  [[nodiscard]] bool is_cut_out() const { return is_cut_out_; }
  [[nodiscard]] int exposures() const { return exposures_; }

  // After `Film::scatter`. The light's alpha counts only if it is of solid things.
  void add(const FilmImages& images, double bloom, bool is_solid);
  void add(const Canvas& canvas);
  // Encodes the frame for that format. The next exposure starts a new one.
  const gl::Texture& print(PixelFormat format);

 private:
  void expose(bool is_picture);

  gl::Program expose_{gl::embedded_stage("shaders/expose.comp")};
  gl::Program print_{gl::embedded_stage("shaders/print.comp")};
  gl::Texture mean_;
  bool is_cut_out_, holds_pictures_ = false;
  int exposures_ = 0;
};

// What a view is told of the sub-frame that it is about to make.
struct Take {
  Plate* plate = nullptr;  // A view that has film draws on this, and leaves the canvas alone.
  double shutter = 0;      // In seconds.
  unsigned sample = 0;

  [[nodiscard]] bool is_cut_out() const { return plate != nullptr && plate->is_cut_out(); }
};

}  // namespace spindrift
