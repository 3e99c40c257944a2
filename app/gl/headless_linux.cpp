#include <algorithm>
#include <array>
#include <functional>
#include <vector>

#include "core/error.h"
#include "gl/context.h"
#include "gl/egl.h"

namespace spindrift::gl {
namespace {

template <class Function>
Function extension(const char* name) {
  const auto function = reinterpret_cast<Function>(egl().eglGetProcAddress(name));
  if (function == nullptr) throw Error("no EGL driver is installed (it lacks {})", name);
  return function;
}

// The displays that work, GPUs first. A driver may list a card that belongs to another driver.
std::vector<EGLDisplay> usable_displays() {
  const auto list = extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
  const auto describe = extension<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
  std::array<EGLDeviceEXT, 32> all{};
  EGLint count = 0;
  list(all.size(), all.data(), &count);

  std::vector<EGLDeviceEXT> devices(all.begin(), all.begin() + count);
  std::stable_partition(devices.begin(), devices.end(), [&](EGLDeviceEXT device) {
    const char* extensions = describe(device, EGL_EXTENSIONS);
    return extensions == nullptr ||
           std::string_view(extensions).find("EGL_MESA_device_software") == std::string_view::npos;
  });

  std::vector<EGLDisplay> displays;
  for (EGLDeviceEXT device : devices) {
    EGLDisplay display = egl().eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    if (egl().eglInitialize(display, nullptr, nullptr) == EGL_TRUE) displays.push_back(display);
  }
  return displays;
}

// The display is never terminated: it is one object for the whole process.
class HeadlessContext final : public Context {
 public:
  explicit HeadlessContext(EGLDisplay display)
      : display_(display), main_(create(EGL_NO_CONTEXT)), background_(create(main_.get())) {
    make_current(main_.get());
    load_functions();
  }
  ~HeadlessContext() override { make_current(EGL_NO_CONTEXT); }

  void enter_background() override { make_current(background_.get()); }
  void leave_background() override { make_current(EGL_NO_CONTEXT); }

 private:
  using Owned = std::unique_ptr<void, std::function<void(EGLContext)>>;

  [[nodiscard]] Owned create(EGLContext share) const {
    constexpr std::array attributes{EGL_CONTEXT_MAJOR_VERSION,
                                    4,
                                    EGL_CONTEXT_MINOR_VERSION,
                                    3,
                                    EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                    EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                    EGL_NONE};
    egl().eglBindAPI(EGL_OPENGL_API);
    EGLContext context =
        egl().eglCreateContext(display_, EGL_NO_CONFIG_KHR, share, attributes.data());
    if (context == EGL_NO_CONTEXT) {
      throw Error("EGL cannot make an OpenGL 4.3 context (error {:#x})", egl().eglGetError());
    }
    return {context,
            [display = display_](EGLContext old) { egl().eglDestroyContext(display, old); }};
  }

  void make_current(EGLContext context) const {
    egl().eglBindAPI(EGL_OPENGL_API);
    egl().eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
  }

  EGLDisplay display_;
  Owned main_;
  Owned background_;
};

}  // namespace

std::unique_ptr<Context> open_headless(int device) {
  const std::vector<EGLDisplay> displays = usable_displays();
  if (displays.empty()) throw Error("EGL finds no device; install a GPU driver or Mesa");
  if (std::cmp_greater_equal(device, displays.size())) {
    throw InputError("there is no OpenGL device {}; choose 0 to {}", device, displays.size() - 1);
  }
  return std::make_unique<HeadlessContext>(displays[device]);
}

}  // namespace spindrift::gl
