// OpenGL's functions, as pointers that `gl::load_functions` fills. Nothing links to OpenGL, so the
// library loads on a machine that has none. Include this before any other header of OpenGL's.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

// One that is left out fails to link.
// clang-format off
#define SPINDRIFT_GL_FUNCTIONS(X) \
  X(glActiveTexture) X(glAttachShader) X(glBindBuffer) X(glBindBufferBase) X(glBindBufferRange) \
  X(glBindFramebuffer) X(glBindImageTexture) X(glBindTexture) X(glBindVertexArray) \
  X(glBindVertexBuffer) X(glBlendFunc) X(glBlitFramebuffer) X(glBufferData) X(glBufferStorage) \
  X(glBufferSubData) X(glClear) X(glClientWaitSync) X(glCompileShader) X(glCopyBufferSubData) \
  X(glCopyImageSubData) X(glCreateProgram) X(glCreateShader) X(glDeleteBuffers) \
  X(glDeleteFramebuffers) X(glDeleteProgram) X(glDeleteQueries) X(glDeleteShader) X(glDeleteSync) \
  X(glDeleteTextures) X(glDeleteVertexArrays) X(glDisable) X(glDispatchCompute) X(glDrawArrays) \
  X(glEnable) X(glEnableVertexAttribArray) X(glFenceSync) X(glFinish) X(glFlush) \
  X(glFramebufferTexture2D) X(glGenBuffers) X(glGenFramebuffers) X(glGenQueries) X(glGenTextures) \
  X(glGenVertexArrays) X(glGetBufferParameteri64v) X(glGetBufferSubData) X(glGetError) \
  X(glGetInteger64i_v) X(glGetInteger64v) X(glGetIntegeri_v) X(glGetIntegerv) \
  X(glGetProgramInfoLog) X(glGetProgramiv) X(glGetQueryObjecti64v) X(glGetShaderInfoLog) \
  X(glGetShaderiv) X(glGetString) X(glGetStringi) X(glGetUniformLocation) X(glIsBuffer) \
  X(glLinkProgram) X(glMapBufferRange) X(glMemoryBarrier) X(glPixelStorei) X(glProgramUniform1f) \
  X(glProgramUniform1i) X(glProgramUniform2fv) X(glProgramUniform3fv) X(glProgramUniformMatrix4fv) \
  X(glQueryCounter) X(glReadPixels) X(glShaderSource) X(glTexParameteri) X(glTexStorage2D) \
  X(glTexStorage3D) X(glTexSubImage2D) X(glUniform1ui) X(glUseProgram) X(glVertexAttribBinding) \
  X(glVertexAttribFormat) X(glViewport)
// clang-format on

namespace spindrift {

// NOLINTBEGIN(*-non-const-global-variables, bugprone-macro-parentheses): they hide the prototypes.
#define SPINDRIFT_DECLARE(name) inline decltype(&::name) name = nullptr;
SPINDRIFT_GL_FUNCTIONS(SPINDRIFT_DECLARE)
#undef SPINDRIFT_DECLARE
// NOLINTEND(*-non-const-global-variables, bugprone-macro-parentheses)

}  // namespace spindrift
