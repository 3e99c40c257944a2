// Finds the current context and its functions, through WGL.

#include "gl/context.h"
#include "gl/wgl.h"

namespace spindrift::gl {

NativeHandles current_handles() {
  HGLRC context = SharedLibrary::is_loaded(Wgl::name) ? wgl().wglGetCurrentContext() : nullptr;
  if (context == nullptr) return {};
  return {NativeHandles::Api::wgl, reinterpret_cast<std::intptr_t>(wgl().wglGetCurrentDC()),
          reinterpret_cast<std::intptr_t>(context)};
}

// Those of OpenGL 1.1 are the DLL's own, and the rest the driver's.
Address find_function(const char* name) {
  PROC found = GetProcAddress(GetModuleHandleA(Wgl::name), name);
  return reinterpret_cast<Address>(found != nullptr ? found : wgl().wglGetProcAddress(name));
}

std::string_view how_to_draw_on_nvidia() {
  return "on a laptop with two GPUs, choose High performance for this program in Windows's "
         "graphics settings";
}

}  // namespace spindrift::gl
