#include "gl/objects.h"

#include <algorithm>
#include <limits>

#include "core/error.h"

namespace spindrift::gl {
namespace {

void forget_errors() {
  for (int i = 0; i < 16 && glGetError() != GL_NO_ERROR; ++i) {
  }
}

}  // namespace

GLuint create(Kind kind) {
  GLuint name = 0;
  switch (kind) {
    case Kind::buffer: glGenBuffers(1, &name); break;
    case Kind::texture: glGenTextures(1, &name); break;
    case Kind::framebuffer: glGenFramebuffers(1, &name); break;
    case Kind::vertex_array: glGenVertexArrays(1, &name); break;
    case Kind::query: glGenQueries(1, &name); break;
    case Kind::program: name = glCreateProgram(); break;
  }
  return name;
}

void destroy(Kind kind, GLuint name) {
  switch (kind) {
    case Kind::buffer: glDeleteBuffers(1, &name); break;
    case Kind::texture: glDeleteTextures(1, &name); break;
    case Kind::framebuffer: glDeleteFramebuffers(1, &name); break;
    case Kind::vertex_array: glDeleteVertexArrays(1, &name); break;
    case Kind::query: glDeleteQueries(1, &name); break;
    case Kind::program: glDeleteProgram(name); break;
  }
}

Fence make_fence() { return Fence(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)); }

void wait_for(const Fence& fence) {
  constexpr GLuint64 nanoseconds = 1'000'000'000;
  while (fence && glClientWaitSync(fence.get(), GL_SYNC_FLUSH_COMMANDS_BIT, nanoseconds) ==
                      GL_TIMEOUT_EXPIRED) {
  }
}

void unbind_everything() {
  glUseProgram(0);
  // OpenGL 4.3 has at least this many of each, and nothing here uses more.
  for (GLuint slot = 0; slot < 8; ++slot) {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, slot, 0);
    glActiveTexture(GL_TEXTURE0 + 7 - slot);
    glBindTexture(GL_TEXTURE_2D, 0);
    glBindTexture(GL_TEXTURE_3D, 0);
  }
  glBindImageTexture(0, 0, 0, GL_FALSE, 0, GL_READ_ONLY, GL_R8);
  for (const GLenum target : {GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER}) glBindBuffer(target, 0);
}

Buffer::Buffer(std::size_t bytes, GLenum usage) {
  GLint64 limit = 0;
  glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &limit);
  // NVIDIA's driver fails at 2 GiB, whatever it reports.
  limit = std::min<GLint64>(limit, std::numeric_limits<GLint>::max());
  if (std::cmp_greater(bytes, limit)) {
    throw Error("this needs a buffer of {} MiB, and this OpenGL driver's limit is {} MiB",
                bytes >> 20, limit >> 20);
  }
  forget_errors();
  glBufferData(edit(), static_cast<GLsizeiptr>(bytes), nullptr, usage);
  if (glGetError() != GL_NO_ERROR) throw Error("OpenGL has no room for {} MiB", bytes >> 20);
}

GLenum Buffer::edit() const {
  glBindBuffer(GL_COPY_WRITE_BUFFER, name());
  return GL_COPY_WRITE_BUFFER;
}

void Buffer::bind_storage(GLuint slot) const {
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, slot, name());
}

// By way of a copy: NVIDIA's driver moves a buffer that is read directly to slower memory for good.
// A small one is used over and over, since fresh pages cost more than the copying.
void Buffer::read(std::size_t offset, std::span<std::byte> to) const {
  constexpr std::size_t piece_bytes = 4 << 20;
  const Buffer copy(std::min(to.size(), piece_bytes), GL_STREAM_READ);
  glBindBuffer(GL_COPY_READ_BUFFER, name());
  for (std::size_t done = 0; done < to.size(); done += piece_bytes) {
    const std::span piece = to.subspan(done, std::min(piece_bytes, to.size() - done));
    glCopyBufferSubData(GL_COPY_READ_BUFFER, copy.edit(), static_cast<GLintptr>(offset + done), 0,
                        std::ssize(piece));
    glGetBufferSubData(copy.edit(), 0, std::ssize(piece), piece.data());
  }
}

// No shader samples from it, so making a texture never disturbs a pass that is being set up.
constexpr GLuint editing_unit = 15;

Texture::Texture(glm::ivec2 size, GLenum format, int depth)
    : size_(size), depth_(depth), format_(format) {
  forget_errors();
  bind_sampler(editing_unit);
  if (depth > 0) {
    glTexStorage3D(target(), 1, format, size.x, size.y, depth);
  } else {
    glTexStorage2D(target(), 1, format, size.x, size.y);
  }
  if (glGetError() != GL_NO_ERROR) throw Error("OpenGL cannot make a {}x{} image", size.x, size.y);
  glTexParameteri(target(), GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(target(), GL_TEXTURE_WRAP_R, GL_CLAMP_TO_EDGE);
  set_wrapping(GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE);
}

void Texture::set_wrapping(GLint along_x, GLint along_y) const {
  bind_sampler(editing_unit);
  glTexParameteri(target(), GL_TEXTURE_WRAP_S, along_x);
  glTexParameteri(target(), GL_TEXTURE_WRAP_T, along_y);
}

void Texture::bind_sampler(GLuint unit) const {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(target(), name());
}

void Texture::bind_image(GLuint unit, GLenum access) const {
  glBindImageTexture(unit, name(), 0, depth_ > 0 ? GL_TRUE : GL_FALSE, 0, access, format_);
}

void Texture::bind_bits(GLuint unit) const {
  glBindImageTexture(unit, name(), 0, GL_FALSE, 0, GL_READ_WRITE, GL_R32UI);
}

void Texture::attach(const Framebuffer& framebuffer, GLenum role) const {
  glBindFramebuffer(role, framebuffer.name());
  glFramebufferTexture2D(role, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, name(), 0);
}

}  // namespace spindrift::gl
