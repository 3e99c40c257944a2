#include "ui/window.h"

#include <GLFW/glfw3.h>

#include <glm/common.hpp>

#include "core/error.h"

namespace spindrift {
namespace {

[[noreturn]] void fail(std::string_view what) {
  const char* cause = nullptr;
  glfwGetError(&cause);
  throw Error("{} ({}); to run without a window, add --headless", what,
              cause != nullptr ? cause : "no reason given");
}

// A desktop finds the window's icon in the desktop entry of this name.
constexpr const char* app_id = "spindrift";

GLFWwindow* create(glm::ivec2 size, GLFWwindow* share) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, app_id);
#ifdef GLFW_WAYLAND_APP_ID  // Since GLFW 3.4.
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, app_id);
#endif
  GLFWwindow* window = glfwCreateWindow(size.x, size.y, "Spindrift", nullptr, share);
  if (window == nullptr) fail("cannot open an OpenGL 4.3 window");
  return window;
}

float pixel_ratio_of(GLFWwindow* window) {
  int width = 0;
  int pixels = 0;
  glfwGetWindowSize(window, &width, nullptr);
  glfwGetFramebufferSize(window, &pixels, nullptr);
  return width > 0 && pixels > 0 ? static_cast<float>(pixels) / static_cast<float>(width) : 1;
}

float layout_scale_of(GLFWwindow* window) {
  float content = 1;
  glfwGetWindowContentScale(window, &content, nullptr);
  // On Wayland the framebuffer is already scaled, and scaling again would double everything.
  return content / pixel_ratio_of(window);
}

// In the units that the interface is designed in. The renderer's context must be current.
glm::vec2 comfortable_size() {
  const glm::vec2 wanted = gl::is_software() ? glm::vec2(1200, 700) : glm::vec2(1600, 900);
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  if (monitor == nullptr) return wanted;
  glm::ivec2 pixels{0};
  float scale = 0;
  glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &pixels.x, &pixels.y);
  glfwGetMonitorContentScale(monitor, &scale, nullptr);
  if (pixels.x <= 0 || pixels.y <= 0 || scale <= 0) return wanted;
  // The rest is for the title bar, and for the panels that Wayland does not tell of.
  return glm::min(wanted, glm::vec2(pixels) * 0.92F / scale);
}

}  // namespace

Window::Glfw::Glfw() {
  if (glfwInit() == GLFW_FALSE) fail("there is no display");
}

Window::Glfw::~Glfw() { glfwTerminate(); }

void Window::destroy(GLFWwindow* window) { glfwDestroyWindow(window); }

// The hidden window comes first, to learn the renderer and the scale from. Wayland places a window
// by the size that it was made with, so one that is resized afterwards hangs off the screen.
Window::Window(std::optional<glm::ivec2> size) : background_(create({1, 1}, nullptr)) {
  glfwMakeContextCurrent(background_.get());
  gl::load_functions();
  if (!size) size = comfortable_size() * layout_scale_of(background_.get());
  glfwMakeContextCurrent(nullptr);
  spare_.window.reset(create({1, 1}, background_.get()));
  main_.reset(create(*size, background_.get()));
  glfwMakeContextCurrent(handle());
  set_vsync(true);
}

void Window::enter_background() { glfwMakeContextCurrent(background_.get()); }

void Window::leave_background() { glfwMakeContextCurrent(nullptr); }

void Window::Spare::enter_background() { glfwMakeContextCurrent(window.get()); }
void Window::Spare::leave_background() { glfwMakeContextCurrent(nullptr); }

void Window::show() { glfwShowWindow(handle()); }

void Window::set_vsync(bool on) {
  glfwSwapInterval(on ? 1 : 0);
  vsync_ = on;
  refresh_ms_.clear();
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  for (GLFWmonitor* monitor : std::span(monitors, count)) {
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    if (mode != nullptr && mode->refreshRate > 0) refresh_ms_.push_back(1000.0 / mode->refreshRate);
  }
}

void Window::swap() { glfwSwapBuffers(handle()); }

glm::ivec2 Window::picture_size() const {
  glm::ivec2 size{0};
  if (glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) == GLFW_FALSE) {
    glfwGetFramebufferSize(handle(), &size.x, &size.y);
  }
  return size.x > 0 && size.y > 0 ? size : glm::ivec2(0);
}

float Window::pixel_ratio() const { return pixel_ratio_of(handle()); }

float Window::layout_scale() const { return layout_scale_of(handle()); }

}  // namespace spindrift
