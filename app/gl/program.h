// Compiles and links GLSL programs. Drivers keep their own disk cache of the result.
#pragma once

#include <glm/glm.hpp>
#include <initializer_list>
#include <string>
#include <string_view>

#include "gl/objects.h"

namespace spindrift::gl {

struct Stage {
  GLenum type;
  std::string name;
  std::string source;  // Without the `#version` line.
};

// An embedded shader, with its includes. The extension gives the stage: .vert, .frag or .comp.
Stage embedded_stage(std::string_view path);

class Program : public Object<Kind::program> {
 public:
  // Throws with the driver's log.
  Program(std::initializer_list<Stage> stages);

  void use() const { glUseProgram(name()); }

  void set(const char* uniform, int value) const;
  void set(const char* uniform, double value) const;
  void set(const char* uniform, glm::vec2 value) const;
  void set(const char* uniform, glm::vec3 value) const;
  void set(const char* uniform, const glm::mat4& value) const;

 private:
  [[nodiscard]] GLint location(const char* uniform) const;
};

}  // namespace spindrift::gl
