// Owning types for OpenGL's objects. They use nothing newer than OpenGL 4.3.
#pragma once

#include <algorithm>
#include <cstddef>
#include <glm/vec2.hpp>
#include <span>
#include <utility>

#include "core/handle.h"
#include "gl/api.h"

namespace spindrift::gl {

enum class Kind { buffer, texture, framebuffer, vertex_array, query, program };

GLuint create(Kind kind);
void destroy(Kind kind, GLuint name);

// An object that another program made, and will delete.
struct Borrowed {
  GLuint name;
};

template <Kind kind>
class Object {
 public:
  Object() : name_(create(kind)) {}
  Object(Object&& other) noexcept
      : name_(std::exchange(other.name_, 0)), borrowed_(other.borrowed_) {}
  Object& operator=(Object&& other) noexcept {
    std::swap(name_, other.name_);
    std::swap(borrowed_, other.borrowed_);
    return *this;
  }
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  ~Object() {
    if (!borrowed_) destroy(kind, name_);
  }

  [[nodiscard]] GLuint name() const { return name_; }
  [[nodiscard]] bool borrowed() const { return borrowed_; }

 protected:
  explicit Object(Borrowed object) : name_(object.name), borrowed_(true) {}

 private:
  GLuint name_;
  bool borrowed_ = false;
};

using Framebuffer = Object<Kind::framebuffer>;
using VertexArray = Object<Kind::vertex_array>;
using Query = Object<Kind::query>;

inline void delete_fence(GLsync fence) { glDeleteSync(fence); }
using Fence = Handle<GLsync, delete_fence>;
// It stands for all the commands before it.
Fence make_fence();
// Returns at once for an empty one.
void wait_for(const Fence& fence);

// An object that another context has deleted keeps its memory for as long as this one has it bound.
void unbind_everything();

class Buffer : public Object<Kind::buffer> {
 public:
  // Throws if a shader could not address that many bytes, or memory has run out.
  explicit Buffer(std::size_t bytes, GLenum usage = GL_DYNAMIC_COPY);
  explicit Buffer(Borrowed buffer) : Object(buffer) {}

  // Binds it to a target that drawing never looks at, and returns that target.
  [[nodiscard]] GLenum edit() const;
  void bind_storage(GLuint slot) const;
  // Waits for the GPU.
  void read(std::size_t offset, std::span<std::byte> to) const;
};

class Texture : public Object<Kind::texture> {
 public:
  // Sampled with linear filtering and clamped at its edges. With a depth, it is a 3D texture.
  Texture(glm::ivec2 size, GLenum format, int depth = 0);

  [[nodiscard]] glm::ivec2 size() const { return size_; }
  [[nodiscard]] int slices() const { return std::max(depth_, 1); }
  void set_wrapping(GLint along_x, GLint along_y) const;
  void bind_sampler(GLuint unit) const;
  void bind_image(GLuint unit, GLenum access) const;
  // As an image of unsigned integers, for atomic operations. A texel must have 32 bits.
  void bind_bits(GLuint unit) const;
  // Makes it the colour attachment of `framebuffer`, which is left bound to `role`.
  void attach(const Framebuffer& framebuffer, GLenum role) const;

 private:
  [[nodiscard]] GLenum target() const { return depth_ > 0 ? GL_TEXTURE_3D : GL_TEXTURE_2D; }

  glm::ivec2 size_;
  int depth_;
  GLenum format_;
};

}  // namespace spindrift::gl
