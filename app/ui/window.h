// A GLFW window and its OpenGL contexts.
#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <span>
#include <vector>

#include "gl/context.h"

struct GLFWwindow;

namespace spindrift {

class Window final : public gl::Context {
 public:
  // Starts hidden, with its context current. Without a size it picks one to suit the screen and
  // the renderer. Throws if there is no display.
  explicit Window(std::optional<glm::ivec2> size);

  void enter_background() override;
  void leave_background() override;

  // One more that shares their objects, for another thread.
  [[nodiscard]] gl::Context& spare_context() { return spare_; }

  [[nodiscard]] GLFWwindow* handle() const { return main_.get(); }
  void show();
  void set_vsync(bool on);
  [[nodiscard]] bool vsync() const { return vsync_; }
  // The time between pictures on each display that says, if vsync is on.
  [[nodiscard]] std::span<const double> refresh_ms() const {
    return std::span(refresh_ms_).first(vsync_ ? refresh_ms_.size() : 0);
  }
  void swap();

  // In pixels; zero while minimised.
  [[nodiscard]] glm::ivec2 picture_size() const;
  // Pixels to one unit of window coordinates: more than 1 where the system scales windows itself.
  [[nodiscard]] float pixel_ratio() const;
  // How much larger the interface must be laid out, in window coordinates.
  [[nodiscard]] float layout_scale() const;

 private:
  struct Glfw : spindrift::NonMovable {
    Glfw();
    ~Glfw();
  };
  static void destroy(GLFWwindow* window);

  struct Spare final : gl::Context {
    void enter_background() override;
    void leave_background() override;
    Handle<GLFWwindow*, destroy> window;
  };

  Glfw glfw_;
  Handle<GLFWwindow*, destroy> background_, main_;
  Spare spare_;
  bool vsync_ = true;
  std::vector<double> refresh_ms_;
};

}  // namespace spindrift
