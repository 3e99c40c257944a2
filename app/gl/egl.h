// EGL, opened when it is first needed.
#pragma once

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "core/system.h"

namespace spindrift::gl {

struct Egl {
  static constexpr const char* name = "libEGL.so.1";
  SharedLibrary library{name};

  SPINDRIFT_IMPORT(eglBindAPI);
  SPINDRIFT_IMPORT(eglCreateContext);
  SPINDRIFT_IMPORT(eglDestroyContext);
  SPINDRIFT_IMPORT(eglGetCurrentContext);
  SPINDRIFT_IMPORT(eglGetCurrentDisplay);
  SPINDRIFT_IMPORT(eglGetError);
  SPINDRIFT_IMPORT(eglGetPlatformDisplay);
  SPINDRIFT_IMPORT(eglGetProcAddress);
  SPINDRIFT_IMPORT(eglInitialize);
  SPINDRIFT_IMPORT(eglMakeCurrent);
};

// Throws if it is not installed.
inline const Egl& egl() {
  static const Egl functions;
  return functions;
}

}  // namespace spindrift::gl
