// Connects Dear ImGui to the window: its context, its input and its scale.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/files.h"
#include "ui/theme.h"
#include "ui/window.h"

namespace spindrift::ui {

struct KeyPress {
  int code = 0;  // GLFW's, with letters as the keyboard's layout has them.
  int modifiers = 0;
  bool repeat = false;
};

class ImGuiLayer : NonMovable {
 public:
  explicit ImGuiLayer(Window& window);
  ~ImGuiLayer();

  void poll_events();
  // Whether there is input that the panels have not yet fully answered.
  [[nodiscard]] bool owes_a_frame() const { return stirred_ || frames_owed_ > 0; }
  void begin_frame();
  void end_frame();

  [[nodiscard]] const Fonts& fonts() const { return fonts_; }
  // What has arrived since the last frame.
  [[nodiscard]] std::span<const KeyPress> key_presses() const { return presses_; }
  [[nodiscard]] std::span<const Path> dropped_files() const { return dropped_; }

 private:
  struct KeyEvent {
    int key, scancode, action, modifiers;
  };

  void on_key(KeyEvent event);
  void feed_keys();
  void feed_drag() const;
  void follow_scale();

  Window& window_;
  bool stirred_ = false;
  int frames_owed_ = 0;
  Fonts fonts_;
  float layout_scale_ = 0, pixel_ratio_ = 0;
  std::optional<ImVec2> polled_cursor_;
  std::vector<KeyEvent> unfed_;
  std::vector<KeyPress> presses_;
  std::vector<Path> dropped_;
};

}  // namespace spindrift::ui
