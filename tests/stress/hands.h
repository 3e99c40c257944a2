// A keyboard, a mouse and a window manager for a window in this process.
#pragma once

#include <string_view>

#include "ui/imgui_layer.h"

namespace spindrift::test {

// Input goes to the callbacks that GLFW would call, so a step need not wait for the X server.
class Hands {
 public:
  explicit Hands(Window& window) : window_(window.handle()) {}

  void press(ui::KeyPress key) const;
  void type(std::string_view text) const;
  // From 0 to 1 across the window.
  void point_at(glm::dvec2 place) const;
  void click() const;
  void scroll(double notches) const;
  void resize(glm::ivec2 size) const;
  void minimise(bool on) const;

 private:
  GLFWwindow* window_;
};

}  // namespace spindrift::test
