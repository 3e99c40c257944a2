#include "gl/program.h"

#include <array>
#include <glm/gtc/type_ptr.hpp>

#include "core/error.h"
#include "core/source.h"

namespace spindrift::gl {
namespace {

template <class GetLog>
std::string info_log(GetLog get_log, GLuint name) {
  std::array<char, 4096> log{};
  get_log(name, log.size(), nullptr, log.data());
  return log.data();
}

void attach(GLuint program, const Stage& stage) {
  const GLuint shader = glCreateShader(stage.type);
  glAttachShader(program, shader);
  glDeleteShader(shader);  // It lives on as long as the program that holds it.
  const std::array<const char*, 2> source{"#version 430 core\n", stage.source.c_str()};
  glShaderSource(shader, source.size(), source.data(), nullptr);
  glCompileShader(shader);
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled == GL_FALSE) {
    throw Error("{} does not compile:\n{}", stage.name, info_log(glGetShaderInfoLog, shader));
  }
}

}  // namespace

Stage embedded_stage(std::string_view path) {
  GLenum type = GL_COMPUTE_SHADER;
  if (path.ends_with(".vert")) type = GL_VERTEX_SHADER;
  if (path.ends_with(".frag")) type = GL_FRAGMENT_SHADER;
  return {type, std::string(path), expand_includes({path}, LineMarks::unnamed)};
}

Program::Program(std::initializer_list<Stage> stages) {
  for (const Stage& stage : stages) attach(name(), stage);
  glLinkProgram(name());
  GLint linked = GL_FALSE;
  glGetProgramiv(name(), GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    throw Error("{} does not link:\n{}", stages.begin()->name,
                info_log(glGetProgramInfoLog, name()));
  }
}

GLint Program::location(const char* uniform) const { return glGetUniformLocation(name(), uniform); }

void Program::set(const char* uniform, int value) const {
  glProgramUniform1i(name(), location(uniform), value);
}

void Program::set(const char* uniform, double value) const {
  glProgramUniform1f(name(), location(uniform), static_cast<float>(value));
}

void Program::set(const char* uniform, glm::vec2 value) const {
  glProgramUniform2fv(name(), location(uniform), 1, glm::value_ptr(value));
}

void Program::set(const char* uniform, glm::vec3 value) const {
  glProgramUniform3fv(name(), location(uniform), 1, glm::value_ptr(value));
}

void Program::set(const char* uniform, const glm::mat4& value) const {
  glProgramUniformMatrix4fv(name(), location(uniform), 1, GL_FALSE, glm::value_ptr(value));
}

}  // namespace spindrift::gl
