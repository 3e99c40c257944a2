// WGL, opened when it is first needed.
#pragma once

#include "core/system.h"
#include "core/win32.h"

namespace spindrift::gl {

struct Wgl {
  static constexpr const char* name = "opengl32.dll";
  SharedLibrary library{name};

  SPINDRIFT_IMPORT(wglCreateContext);
  SPINDRIFT_IMPORT(wglDeleteContext);
  SPINDRIFT_IMPORT(wglGetCurrentContext);
  SPINDRIFT_IMPORT(wglGetCurrentDC);
  SPINDRIFT_IMPORT(wglGetProcAddress);
  SPINDRIFT_IMPORT(wglMakeCurrent);
};

inline const Wgl& wgl() {
  static const Wgl functions;
  return functions;
}

}  // namespace spindrift::gl
