#include "views/canvas.h"

namespace spindrift {
namespace {

// Between the framebuffers that are bound.
void blit(glm::ivec2 from, glm::ivec2 to, GLenum filter) {
  glBlitFramebuffer(0, 0, from.x, from.y, 0, 0, to.x, to.y, GL_COLOR_BUFFER_BIT, filter);
  // The next frame's pass must not overwrite the picture while this still reads it.
  glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
}

}  // namespace

void fill_image(const gl::Program& program, const gl::Texture& target) {
  const glm::ivec2 group{32, 8};  // As in shaders/image_pass.glsl.
  const glm::ivec2 groups = (target.size() + group - 1) / group;
  program.use();
  target.bind_image(0, GL_READ_WRITE);
  glDispatchCompute(groups.x, groups.y, target.slices());
  // The image is next sampled, updated by another pass, or read through a framebuffer. The
  // buffers that the pass read are next overwritten by the gl backend's kernels.
  glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                  GL_FRAMEBUFFER_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
}

void Canvas::copy_to_window(glm::ivec2 window) const {
  const gl::Framebuffer from;
  picture_.attach(from, GL_READ_FRAMEBUFFER);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  blit(size(), window, GL_NEAREST);
}

void Canvas::copy_onto(const Canvas& same_size) const {
  glMemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
  glCopyImageSubData(picture_.name(), GL_TEXTURE_2D, 0, 0, 0, 0, same_size.picture_.name(),
                     GL_TEXTURE_2D, 0, 0, 0, 0, size().x, size().y, 1);
}

void Canvas::stretch_onto(const Canvas& larger) const {
  const gl::Framebuffer from;
  picture_.attach(from, GL_READ_FRAMEBUFFER);
  const gl::Framebuffer to;
  larger.picture_.attach(to, GL_DRAW_FRAMEBUFFER);
  blit(size(), larger.size(), GL_LINEAR);
}

Image read_image(const gl::Texture& texture, PixelFormat format) {
  constexpr std::array<GLenum, 4> types{GL_UNSIGNED_BYTE, GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT,
                                        GL_HALF_FLOAT};
  const glm::ivec2 size = texture.size();
  Image image{size, std::vector<std::uint8_t>(bytes_a_pixel(format) * size.x * size.y), format};
  const gl::Framebuffer from;
  texture.attach(from, GL_READ_FRAMEBUFFER);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, size.x, size.y, format == PixelFormat::rgb8 ? GL_RGB : GL_RGBA,
               types.at(std::to_underlying(format)), image.bytes.data());
  return image;
}

}  // namespace spindrift
