#include "ui/app.h"

#include <GLFW/glfw3.h>

#include "core/system.h"
#include "simulations/catalog.h"
#include "ui/commands.h"
#include "ui/gizmos.h"
#include "ui/imgui_layer.h"
#include "ui/overlays.h"
#include "ui/scene_thread.h"
#include "ui/side_panel.h"
#include "ui/timeline.h"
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
      controls_.do_what_waited();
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
        idle(imgui_.owes_a_frame() ? 0.001 : lab_.is_running() ? 0.1 : 0.03);
        continue;
      }
      controls_.before_frame();
      if (loop_.frames() == 0) begin();
      loop_.run_frame(controls_.playback.next_step(), *this);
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

  // What a camera orbits goes in the middle of the space beside the panel.
  [[nodiscard]] float picture_shift() const {
    const float width = ImGui::GetIO().DisplaySize.x;
    const bool shifts =
        controls_.view.panels && lab_.status().viewpoint && width > SidePanel::edge();
    return shifts ? SidePanel::edge() / 2 / width : 0;
  }

  // The panels over the last picture, while there is no new one.
  void show_still_frame() {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    const Canvas* picture = lab_.running_scene().picture();
    picture != nullptr ? picture->copy_to_window(window_.picture_size(), picture_shift())
                       : glClear(GL_COLOR_BUFFER_BIT);
    draw_ui();
    present();
  }

  // While another thread has the scene. Unprompted it draws seldom, to leave that the processor.
  void attend() {
    constexpr double unprompted_ms = 250;
    constexpr double shortest_frame_ms = 8;
    const auto wait_ms = [&] {
      return (imgui_.owes_a_frame() ? shortest_frame_ms : unprompted_ms) -
             milliseconds(Clock::now() - presented_);
    };
    if (wait_ms() > 0) return glfwWaitEventsTimeout(std::max(wait_ms(), 0.1) / 1000);
    imgui_.poll_events();
    follow_close_button();
    if (controls_.quit_dialog.is_done()) glfwHideWindow(window_.handle());
    if (controls_.quit_dialog.is_done() || window_.picture_size().x == 0)
      return glfwWaitEventsTimeout(0.05);
    controls_.documents.follow_lab(false);
    scene_thread_.prepare_to_draw();
    show_still_frame();
  }

  void begin() {
    if (start_.record) loop_.start_recording(*start_.record, window_.vsync());
    // Opening the others shows which can run. A timed run is left in peace.
    if (!start_.frames) {
      lab_.allow_other_backends();
      lab_.allow_other_kernels();
      lab_.allow_gradual_work();
      for (const BackendKind kind : backend_kinds) lab_.open(kind);
    }
    loop_.skip_gap();
  }

  void show_picture(const Canvas& canvas) override {
    canvas.copy_to_window(canvas.size(), picture_shift());
  }

  void draw_ui() override {
    imgui_.poll_events();
    imgui_.begin_frame();
    take_input();
    if (controls_.view.panels) {
      side_panel_.draw(controls_, imgui_.fonts());
      if (lab_.is_running()) draw_timing_strip(controls_, imgui_.fonts(), SidePanel::edge());
      if (lab_.is_running()) timeline_.draw(controls_, SidePanel::edge());
    }
    const float free_edge = timing_panel_.draw(controls_, imgui_.fonts());
    draw_shortcuts(controls_, imgui_.fonts());
    controls_.gallery.draw(controls_, imgui_.fonts());
    controls_.export_dialog.draw(controls_, imgui_.fonts());
    controls_.compare_dialog.draw(controls_, imgui_.fonts());
    controls_.quit_dialog.draw(controls_, imgui_.fonts());
    controls_.file_dialog.draw(imgui_.fonts());
    draw_notices(controls_.notices, controls_.kernel, free_edge);
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) controls_.documents.settle();
    imgui_.end_frame();
  }

  void present() override {
    window_.swap();
    presented_ = Clock::now();
  }

  void take_input() {
    for (const Path& file : imgui_.dropped_files()) controls_.documents.open_file(file);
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
      if (key.code == GLFW_KEY_ESCAPE) controls_.gallery.close();
      const bool asking = quitting || controls_.gallery.is_open() ||
                          controls_.file_dialog.is_open() || controls_.export_dialog.is_open() ||
                          controls_.compare_dialog.is_open();
      if (!io.WantTextInput && !asking) run_shortcut(key, controls_);
    }
    if (io.WantCaptureMouse || !ImGui::IsMousePosValid() ||
        gizmos_.update(controls_, picture_shift()))
      return;

    const glm::dvec2 size(io.DisplaySize.x, io.DisplaySize.y);
    Gesture gesture{.wheel = io.MouseWheel,
                    .cursor = (glm::dvec2(io.MousePos.x, io.MousePos.y) - size / 2.0) / size.y,
                    .aspect = size.x / size.y};
    const glm::dvec2 moved = glm::dvec2(io.MouseDelta.x, io.MouseDelta.y) / size.y;
    const auto holds = [&](ImGuiMouseButton button) { return io.MouseDownDuration[button] > 0; };
    const std::optional<Viewpoint>& view = lab_.status().viewpoint;
    if (holds(ImGuiMouseButton_Left)) {
      gesture.drag = moved;
    } else if (view && (holds(ImGuiMouseButton_Right) || holds(ImGuiMouseButton_Middle))) {
      gesture.pan = moved.x * glm::dvec3(view->right) - moved.y * glm::dvec3(view->up);
    }
    gesture.is_held = io.MouseDown[ImGuiMouseButton_Left];
    const bool clicks =
        (io.MouseClicked[ImGuiMouseButton_Left] || io.MouseReleased[ImGuiMouseButton_Left]) &&
        view_of(type_of(controls_.settings())).follows_button;
    if (clicks || gesture.wheel != 0 || gesture.drag != glm::dvec2(0) ||
        gesture.pan != glm::dvec3(0))
      controls_.documents.navigate(gesture);
  }

  Window& window_;
  Lab& lab_;
  FrameLoop& loop_;
  const Start& start_;
  ImGuiLayer imgui_{window_};
  Controls controls_;
  SidePanel side_panel_;
  TimingPanel timing_panel_;
  Timeline timeline_;
  Gizmos gizmos_;
  Clock::time_point presented_;
  SceneThread scene_thread_{window_, lab_, [this] { attend(); }};  // Last, so that it stops first.
};

}  // namespace

std::expected<void, std::string> run_app(Window& window, Lab& lab, FrameLoop& loop,
                                         const Start& start) {
  return App(window, lab, loop, start).run();
}

}  // namespace spindrift::ui
