#include <array>

#include "core/error.h"
#include "gl/context.h"
#include "gl/wgl.h"

namespace spindrift::gl {
namespace {

// From WGL_ARB_create_context.
using CreateContext = HGLRC (*)(HDC surface, HGLRC share, const int* attributes);
constexpr int major_version = 0x2091, minor_version = 0x2092, profile_mask = 0x9126,
              core_profile = 1;

void delete_context(HGLRC context) { wgl().wglDeleteContext(context); }
using OwnedContext = Handle<HGLRC, delete_context>;

// WGL has no context without a window, so this one is never shown.
class Surface : NonMovable {
 public:
  Surface()
      : window_(CreateWindowExW(0, L"STATIC", L"", WS_POPUP | WS_CLIPCHILDREN | WS_CLIPSIBLINGS, 0,
                                0, 1, 1, nullptr, nullptr, nullptr, nullptr)),
        device_(window_ ? GetDC(window_.get()) : nullptr) {
    wgl();  // GDI passes the next calls on to it.
    PIXELFORMATDESCRIPTOR format{};
    format.nSize = sizeof format;
    format.nVersion = 1;
    format.dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER;
    format.cColorBits = 24;
    if (device_ == nullptr ||
        SetPixelFormat(device_, ChoosePixelFormat(device_, &format), &format) == 0)
      throw Error("Windows offers no OpenGL here; install the GPU's driver");
  }
  ~Surface() { ReleaseDC(window_.get(), device_); }

  [[nodiscard]] HDC device() const { return device_; }
  void make_current(HGLRC context) const { wgl().wglMakeCurrent(device_, context); }

 private:
  Handle<HWND, DestroyWindow> window_;
  HDC device_;
};

class HeadlessContext final : public Context {
 public:
  // Only a context of the old kind can find the function that makes the new kind.
  HeadlessContext() {
    const OwnedContext old(wgl().wglCreateContext(main_surface_.device()));
    main_surface_.make_current(old.get());
    const auto create =
        reinterpret_cast<CreateContext>(find_function("wglCreateContextAttribsARB"));
    constexpr std::array attributes{major_version, 4, minor_version, 3, profile_mask,
                                    core_profile,  0};
    if (create != nullptr) main_.reset(create(main_surface_.device(), nullptr, attributes.data()));
    if (main_)
      background_.reset(create(background_surface_.device(), main_.get(), attributes.data()));
    if (!background_) throw Error("OpenGL 4.3 is needed; install the GPU's driver");
    main_surface_.make_current(main_.get());
    load_functions();
  }
  ~HeadlessContext() override { wgl().wglMakeCurrent(nullptr, nullptr); }

  void enter_background() override { background_surface_.make_current(background_.get()); }
  void leave_background() override { wgl().wglMakeCurrent(nullptr, nullptr); }

 private:
  Surface main_surface_, background_surface_;
  OwnedContext main_, background_;
};

}  // namespace

std::unique_ptr<Context> open_headless(int device) {
  if (device != 0) {
    throw InputError(
        "there is no OpenGL device {}; on Windows its graphics settings choose the GPU", device);
  }
  return std::make_unique<HeadlessContext>();
}

}  // namespace spindrift::gl
