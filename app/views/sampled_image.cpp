#include "views/sampled_image.h"

#include "views/canvas.h"

namespace spindrift {
namespace {

gl::Texture texture_for(Extent size, bool holds_bytes) {
  const glm::ivec2 slice(size.x, size.y);
  if (size.z == 1) return {slice, static_cast<GLenum>(holds_bytes ? GL_RGBA8 : GL_R32F)};
  return {slice, GL_R16F, static_cast<int>(size.z)};
}

gl::Stage copier_for(Extent size, bool holds_bytes) {
  gl::Stage stage = gl::embedded_stage("shaders/copy_samples.comp");
  if (size.z > 1) stage.source.insert(0, "#define VOLUME\n");
  if (holds_bytes) stage.source.insert(0, "#define BYTES\n");
  return stage;
}

}  // namespace

SampledImage::SampledImage(Extent size, bool holds_bytes)
    : texture_(texture_for(size, holds_bytes)), copy_{copier_for(size, holds_bytes)} {}

void SampledImage::fill_from(const gl::Buffer& samples) const {
  samples.bind_storage(0);
  fill_image(copy_, texture_);
}

}  // namespace spindrift
