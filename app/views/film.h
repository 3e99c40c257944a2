// Turns an image of linear light into a picture: bloom, then tone mapping.
#pragma once

#include "views/canvas.h"

namespace spindrift {

// The images that depend on the picture's size.
struct FilmImages {
  explicit FilmImages(glm::ivec2 size);

  gl::Texture light;
  std::vector<gl::Texture> blurs;  // Ever smaller copies of it.
};

class Film {
 public:
  // Blurs the light, and leaves it and the blur bound as samplers 0 and 1.
  void scatter(const FilmImages& images) const;
  // After that. `bloom` is how much of the light is scattered.
  void develop(const FilmImages& images, double bloom, const Canvas& canvas) const;

 private:
  gl::Program shrink_{gl::embedded_stage("shaders/bloom_shrink.comp")};
  gl::Program grow_{gl::embedded_stage("shaders/bloom_grow.comp")};
  gl::Program tone_map_{gl::embedded_stage("shaders/tone_map.comp")};
};

}  // namespace spindrift
