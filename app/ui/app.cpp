#include "ui/app.h"

#include <GLFW/glfw3.h>

#include "core/system.h"
#include "scenes/catalog.h"
#include "ui/commands.h"
#include "ui/grips.h"
#include "ui/imgui_layer.h"
#include "ui/overlays.h"
#include "ui/side_panel.h"
#include "ui/timing_panel.h"
#include "ui/timing_strip.h"

namespace spindrift::ui {
namespace {

class App final : public Display {
 public:
  App(Window& window, Lab& lab, FrameLoop& loop, const Start& start)
      : window_(window),
        lab_(lab),
        loop_(loop),
        start_(start),
        controls_(window, lab, loop, start) {}

  std::expected<void, std::string> run() {
    window_.show();
    while (!finished()) {
      if (start_.script) start_.script(controls_);
      imgui_.poll_events();
      follow_close_button();
      if (controls_.quit_dialog.is_done()) break;
      const glm::ivec2 size = window_.picture_size();
      if (size.x == 0) {
        controls_.export_dialog.advance(controls_);
        idle(controls_.export_dialog.is_exporting() ? 0.001 : 0.1);
        continue;
      }
      loop_.note(lab_.update(size));
      controls_.follow_lab();
      if (!lab_.is_running() || controls_.compare_dialog.is_running()) {
        show_still_frame();
        continue;
      }
      controls_.fit_preset();
      if (loop_.frames() == 0) begin();
      loop_.run_frame(controls_.next_step(), *this);
      controls_.after_frame();
    }
    return controls_.finish();
  }

 private:
  [[nodiscard]] bool finished() const {
    return interrupted() || (start_.frames && loop_.frames() >= *start_.frames);
  }

  void follow_close_button() {
    if (glfwWindowShouldClose(window_.handle()) == GLFW_TRUE) {
      glfwSetWindowShouldClose(window_.handle(), GLFW_FALSE);
      controls_.quit();
    }
    controls_.quit_dialog.advance(controls_);
  }

  void idle(double seconds) {
    glfwWaitEventsTimeout(seconds);
    loop_.flush();
    loop_.skip_gap();
  }

  // The panels answer even while the first kernels compile, or the backends are compared.
  void show_still_frame() {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    lab_.is_running() ? show_picture(lab_.canvas()) : glClear(GL_COLOR_BUFFER_BIT);
    draw_ui();
    present();
    idle(lab_.is_running() ? 0.1 : 0.03);
  }

  void begin() {
    if (start_.record) loop_.start_recording(*start_.record, window_.vsync());
    // Opening the others shows which can run. A timed run is left in peace.
    if (!start_.frames) {
      lab_.allow_other_backends();
      for (const BackendKind kind : backend_kinds) lab_.open(kind);
    }
    loop_.skip_gap();
  }

  void show_picture(const Canvas& canvas) override { canvas.copy_to_window(); }

  void draw_ui() override {
    imgui_.begin_frame();
    take_input();
    if (controls_.view.panels) {
      const float panel_edge = side_panel_.draw(controls_, imgui_.fonts());
      if (lab_.is_running()) draw_timing_strip(controls_, imgui_.fonts(), panel_edge);
    }
    const float free_edge = timing_panel_.draw(controls_, imgui_.fonts());
    draw_shortcuts(controls_, imgui_.fonts());
    controls_.export_dialog.draw(controls_, imgui_.fonts());
    controls_.compare_dialog.draw(controls_, imgui_.fonts());
    controls_.quit_dialog.draw(controls_, imgui_.fonts());
    controls_.file_dialog.draw(imgui_.fonts());
    draw_notices(controls_.notices, free_edge);
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) controls_.settle();
    imgui_.end_frame();
  }

  void present() override { window_.swap(); }

  void take_input() {
    for (const Path& file : imgui_.dropped_files()) controls_.open_file(file);
    const ImGuiIO& io = ImGui::GetIO();
    for (const KeyPress& key : imgui_.key_presses()) {
      const bool quitting = controls_.quit_dialog.is_open();
      controls_.quit_dialog.press(key, controls_);
      if (key.code == GLFW_KEY_ESCAPE && !io.WantTextInput) {
        controls_.view.shortcuts = false;
        controls_.export_dialog.close();
        controls_.compare_dialog.close();
      }
      if (key.code == GLFW_KEY_ESCAPE) controls_.file_dialog.close();
      const bool asking = quitting || controls_.file_dialog.is_open() ||
                          controls_.export_dialog.is_open() || controls_.compare_dialog.is_open();
      if (!io.WantTextInput && !asking) run_shortcut(key, controls_);
    }
    if (io.WantCaptureMouse || !ImGui::IsMousePosValid() || grips_.update(controls_)) return;

    const glm::dvec2 size(io.DisplaySize.x, io.DisplaySize.y);
    Gesture gesture{.wheel = io.MouseWheel,
                    .cursor = (glm::dvec2(io.MousePos.x, io.MousePos.y) - size / 2.0) / size.y,
                    .aspect = size.x / size.y};
    if (io.MouseDownDuration[ImGuiMouseButton_Left] > 0) {
      gesture.drag = glm::dvec2(io.MouseDelta.x, io.MouseDelta.y) / size.y;
    }
    if (gesture.wheel != 0 || gesture.drag != glm::dvec2(0)) controls_.navigate(gesture);
  }

  Window& window_;
  Lab& lab_;
  FrameLoop& loop_;
  const Start& start_;
  ImGuiLayer imgui_{window_};
  Controls controls_;
  SidePanel side_panel_;
  TimingPanel timing_panel_;
  Grips grips_;
};

}  // namespace

std::expected<void, std::string> run_app(Window& window, Lab& lab, FrameLoop& loop,
                                         const Start& start) {
  return App(window, lab, loop, start).run();
}

}  // namespace spindrift::ui
