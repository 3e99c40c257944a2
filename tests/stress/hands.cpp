#include "stress/hands.h"

#include <GLFW/glfw3.h>
#include <X11/Xutil.h>
#undef KeyPress

#include <array>

// From glfw3native.h, which would bring in XRandR's headers.
extern "C" Display* glfwGetX11Display();
extern "C" Window glfwGetX11Window(GLFWwindow* window);

namespace spindrift::test {
namespace {

// GLFW tells of a callback only in exchange for another.
template <class Setter, class... Args>
void call_back(Setter set, GLFWwindow* window, Args... args) {
  const auto callback = set(window, nullptr);
  set(window, callback);
  callback(window, args...);
}

}  // namespace

void Hands::press(ui::KeyPress key) const {
  for (const int action : {GLFW_PRESS, GLFW_RELEASE}) {
    call_back(glfwSetKeyCallback, window_, key.code, glfwGetKeyScancode(key.code), action,
              key.modifiers);
  }
}

void Hands::type(std::string_view text) const {
  for (const char letter : text)
    call_back(glfwSetCharCallback, window_, static_cast<unsigned>(letter));
}

void Hands::point_at(glm::dvec2 place) const {
  glm::ivec2 size;
  glfwGetWindowSize(window_, &size.x, &size.y);
  glfwFocusWindow(window_);
  glfwSetCursorPos(window_, place.x * size.x, place.y * size.y);
}

void Hands::click() const {
  for (const int action : {GLFW_PRESS, GLFW_RELEASE}) {
    call_back(glfwSetMouseButtonCallback, window_, GLFW_MOUSE_BUTTON_LEFT, action, 0);
  }
}

void Hands::scroll(double notches) const {
  call_back(glfwSetScrollCallback, window_, 0.0, notches);
}

void Hands::resize(glm::ivec2 size) const { glfwSetWindowSize(window_, size.x, size.y); }

// A bare X server has no window manager, whose part is to set this property.
void Hands::minimise(bool on) const {
  Display* x = glfwGetX11Display();
  const Atom property = XInternAtom(x, "WM_STATE", False);
  const std::array<long, 2> state{on ? IconicState : NormalState, None};
  XChangeProperty(x, glfwGetX11Window(window_), property, property, 32, PropModeReplace,
                  reinterpret_cast<const unsigned char*>(state.data()), state.size());
}

}  // namespace spindrift::test
