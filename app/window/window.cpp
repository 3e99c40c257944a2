#include "window/window.h"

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

GLFWwindow* create(glm::ivec2 size, GLFWwindow* share) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "spindrift");
  GLFWwindow* window = glfwCreateWindow(size.x, size.y, "Spindrift", nullptr, share);
  if (window == nullptr) fail("cannot open an OpenGL 4.3 window");
  return window;
}

glm::ivec2 comfortable_size(float layout_scale) {
  const glm::vec2 wanted =
      gl::current_driver().software ? glm::vec2(1200, 700) : glm::vec2(1600, 900);
  glm::ivec2 size = wanted * layout_scale;
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    glm::ivec2 room{0};
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
    if (room.x > 0 && room.y > 0) size = glm::min(size, room);
  }
  return size;
}

}  // namespace

Window::Glfw::Glfw() {
  if (glfwInit() == GLFW_FALSE) fail("there is no display");
}

Window::Glfw::~Glfw() { glfwTerminate(); }

void Window::destroy(GLFWwindow* window) { glfwDestroyWindow(window); }

Window::Window(std::optional<glm::ivec2> size)
    : main_(create(size.value_or(glm::ivec2(640, 360)), nullptr)),
      background_(create({1, 1}, handle())) {
  glfwMakeContextCurrent(handle());
  gl::load_functions();
  set_vsync(true);
  if (!size) {
    size = comfortable_size(layout_scale());
    glfwSetWindowSize(handle(), size->x, size->y);
  }
}

void Window::enter_background() { glfwMakeContextCurrent(background_.get()); }

void Window::leave_background() { glfwMakeContextCurrent(nullptr); }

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

float Window::pixel_ratio() const {
  int width = 0;
  int pixels = 0;
  glfwGetWindowSize(handle(), &width, nullptr);
  glfwGetFramebufferSize(handle(), &pixels, nullptr);
  return width > 0 && pixels > 0 ? static_cast<float>(pixels) / static_cast<float>(width) : 1;
}

float Window::layout_scale() const {
  float content = 1;
  glfwGetWindowContentScale(handle(), &content, nullptr);
  // On Wayland the framebuffer is already scaled, and scaling again would double everything.
  return content / pixel_ratio();
}

}  // namespace spindrift
