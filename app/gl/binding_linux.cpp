// Finds the current context and its functions, through EGL or GLX.

#include <algorithm>
#include <array>
#include <atomic>

#include "gl/context.h"
#include "gl/egl.h"

namespace spindrift::gl {
namespace {

// Its header would bring in all of X11's.
struct Glx {
  static constexpr std::array names{"libGLX.so.0", "libGL.so.1"};

  SharedLibrary library{names[0], names[1]};
  void* (*current_context)() = library.find<void*()>("glXGetCurrentContext");
  void* (*current_display)() = library.find<void*()>("glXGetCurrentDisplay");
  Address (*address_of)(const char*) = library.find<Address(const char*)>("glXGetProcAddressARB");
};

const Glx& glx() {
  static const Glx functions;
  return functions;
}

}  // namespace

// A library that the process has not loaded has no context, and is left unloaded. Asking the loader
// is slow, so those that are known to be there come first.
NativeHandles current_handles() {
  static std::atomic<bool> has_egl = false;
  static std::atomic<bool> has_glx = false;
  const auto number = [](void* handle) { return reinterpret_cast<std::intptr_t>(handle); };
  for (const bool last_try : {false, true}) {
    if (last_try && !has_egl) has_egl = SharedLibrary::is_loaded(Egl::name);
    if (last_try && !has_glx) has_glx = std::ranges::any_of(Glx::names, SharedLibrary::is_loaded);
    if (void* context = has_egl ? egl().eglGetCurrentContext() : nullptr)
      return {NativeHandles::Api::egl, number(egl().eglGetCurrentDisplay()), number(context)};
    if (void* context = has_glx ? glx().current_context() : nullptr)
      return {NativeHandles::Api::glx, number(glx().current_display()), number(context)};
  }
  return {};
}

Address find_function(const char* name) {
  const bool by_egl = current_handles().api == NativeHandles::Api::egl;
  return by_egl ? egl().eglGetProcAddress(name) : glx().address_of(name);
}

std::string_view how_to_draw_on_nvidia() {
  return "on a laptop with two GPUs, set __NV_PRIME_RENDER_OFFLOAD=1 "
         "__GLX_VENDOR_LIBRARY_NAME=nvidia";
}

}  // namespace spindrift::gl
