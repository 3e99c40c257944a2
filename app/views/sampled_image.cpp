#include "views/sampled_image.h"

#include "views/canvas.h"

namespace spindrift {
namespace {

gl::Texture texture_for(Extent size) {
  const glm::ivec2 slice(size.x, size.y);
  if (size.z == 1) return {slice, GL_R32F};
  return {slice, GL_R16F, static_cast<int>(size.z)};
}

gl::Stage copier_for(Extent size) {
  gl::Stage stage = gl::embedded_stage("shaders/copy_samples.comp");
  if (size.z > 1) stage.source.insert(0, "#define VOLUME\n");
  return stage;
}

}  // namespace

SampledImage::SampledImage(Extent size) : texture_(texture_for(size)), copy_{copier_for(size)} {}

void SampledImage::fill_from(const gl::Buffer& samples) const {
  samples.bind_storage(0);
  fill_image(copy_, texture_);
  texture_.bind_sampler(0);
}

}  // namespace spindrift
