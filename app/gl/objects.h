// Owning types for OpenGL's objects. They use nothing newer than OpenGL 4.3.
#pragma once

#include <GL/glew.h>

#include <cstddef>
#include <glm/vec2.hpp>
#include <utility>

#include "core/handle.h"

namespace spindrift::gl {

enum class Kind { buffer, texture, framebuffer, vertex_array, query, program };

GLuint create(Kind kind);
void destroy(Kind kind, GLuint name);

template <Kind kind>
class Object {
 public:
  Object() : name_(create(kind)) {}
  Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  Object& operator=(Object&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  ~Object() { destroy(kind, name_); }

  [[nodiscard]] GLuint name() const { return name_; }

 private:
  GLuint name_;
};

using Framebuffer = Object<Kind::framebuffer>;
using VertexArray = Object<Kind::vertex_array>;
using Query = Object<Kind::query>;

inline void delete_fence(GLsync fence) { glDeleteSync(fence); }
using Fence = Handle<GLsync, delete_fence>;

class Buffer : public Object<Kind::buffer> {
 public:
  // Throws if a shader could not address that many bytes, or memory has run out.
  explicit Buffer(std::size_t bytes, GLenum usage = GL_DYNAMIC_COPY);

  // Binds it to a target that drawing never looks at, and returns that target.
  [[nodiscard]] GLenum edit() const;
  void bind_storage(GLuint slot) const;
};

class Texture : public Object<Kind::texture> {
 public:
  // Sampled with linear filtering and clamped at its edges.
  Texture(glm::ivec2 size, GLenum format);

  [[nodiscard]] glm::ivec2 size() const { return size_; }
  void bind_sampler(GLuint unit) const;
  void bind_image(GLuint unit, GLenum access) const;
  // Makes it the colour attachment of `framebuffer`, which is left bound to `target`.
  void attach(const Framebuffer& framebuffer, GLenum target) const;

 private:
  glm::ivec2 size_;
  GLenum format_;
};

}  // namespace spindrift::gl
