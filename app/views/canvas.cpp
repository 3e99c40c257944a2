#include "views/canvas.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace spindrift {
namespace {

// Between the framebuffers that are bound.
void blit(glm::ivec2 from, glm::ivec2 to, GLenum filter, int left = 0) {
  glBlitFramebuffer(0, 0, from.x, from.y, left, 0, left + to.x, to.y, GL_COLOR_BUFFER_BIT, filter);
  // The next frame's pass must not overwrite the picture while this still reads it.
  glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
}

void dispatch_over(glm::ivec2 size, int slices) {
  const glm::ivec2 group{32, 8};  // As in shaders/image_pass.glsl.
  const glm::ivec2 groups = (size + group - 1) / group;
  glDispatchCompute(groups.x, groups.y, slices);
}

}  // namespace

void fill_image(const gl::Program& program, const gl::Texture& target) {
  program.use();
  target.bind_image(0, GL_READ_WRITE);
  dispatch_over(target.size(), target.slices());
  // The image is next sampled, updated by another pass, or read through a framebuffer. The
  // buffers that the pass read are next overwritten by the gl backend's kernels.
  glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                  GL_FRAMEBUFFER_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
}

void Canvas::copy_to_window(glm::ivec2 window, float shift) const {
  const gl::Framebuffer from;
  picture_.attach(from, GL_READ_FRAMEBUFFER);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  const int left = static_cast<int>(std::lround(shift * static_cast<float>(window.x)));
  blit(size(), window, GL_NEAREST, left);
  if (left > 0) blit(size(), {-window.x, window.y}, GL_NEAREST, left);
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

// On a GPU made for computing, glReadPixels can take a quarter of a second for one picture.
Image ImageReader::read(const gl::Texture& texture, PixelFormat format) const {
  const glm::ivec2 size = texture.size();
  const std::size_t kept = bytes_a_pixel(format);
  const std::size_t packed = std::bit_ceil(kept);
  const int band = std::clamp((4 << 20) / size.x, 1, size.y);
  const gl::Buffer words(packed * size.x * band);
  pack_.use();
  pack_.set("is_wide", packed > 4 ? 1 : 0);
  pack_.set("is_half", format == PixelFormat::rgba_half ? 1 : 0);
  texture.bind_sampler(0);
  words.bind_storage(0);

  const std::size_t pixels = std::size_t{1} * size.x * size.y;
  Image image{size, std::vector<std::uint8_t>(packed * pixels), format};
  const std::span bytes = std::as_writable_bytes(std::span(image.bytes));
  for (int first = 0; first < size.y; first += band) {
    const int rows = std::min(band, size.y - first);
    pack_.set("first_row", first);
    pack_.set("rows", rows);
    dispatch_over({size.x, rows}, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    words.read(0, bytes.subspan(packed * size.x * first, packed * size.x * rows));
  }
  for (std::size_t i = 1; kept < packed && i < pixels; ++i)
    std::memmove(&bytes[3 * i], &bytes[4 * i], 3);
  image.bytes.resize(kept * pixels);
  return image;
}

}  // namespace spindrift
