#include "ui/imgui_layer.h"

#include "gl/objects.h"

#include <GLFW/glfw3.h>  // After gl/api.h, which must be the first to declare OpenGL.
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>

#include "ui/imgui_versions.h"

namespace spindrift::ui {
namespace {

constexpr const char* glsl_version = "#version 430 core";

ImGuiLayer& layer_of(GLFWwindow* window) {
  return *static_cast<ImGuiLayer*>(glfwGetWindowUserPointer(window));
}

// GLFW names keys by where they are on a US keyboard, but Ctrl+Z means the key marked Z.
int as_labelled(int key, int scancode) {
  const char* label = glfwGetKeyName(key, scancode);
  const bool letter = label != nullptr && label[0] >= 'a' && label[0] <= 'z' && label[1] == '\0';
  return letter ? GLFW_KEY_A + (label[0] - 'a') : key;
}

}  // namespace

ImGuiLayer::ImGuiLayer(Window& window) : window_(window) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  // Dear ImGui goes on calling those that were there before its own.
  const auto stir = [](GLFWwindow* from, auto... /*event*/) { layer_of(from).stirred_ = true; };
  glfwSetWindowUserPointer(window.handle(), this);
  glfwSetMouseButtonCallback(window.handle(), stir);
  glfwSetCursorPosCallback(window.handle(), stir);
  glfwSetScrollCallback(window.handle(), stir);
  glfwSetCharCallback(window.handle(), stir);
  glfwSetWindowRefreshCallback(window.handle(), stir);
  ImGui_ImplGlfw_InitForOpenGL(window.handle(), true);
  ImGui_ImplOpenGL3_Init(glsl_version);

  glfwSetKeyCallback(window.handle(),
                     [](GLFWwindow* from, int key, int code, int action, int mods) {
                       layer_of(from).on_key({key, code, action, mods});
                     });
  glfwSetDropCallback(window.handle(), [](GLFWwindow* onto, int count, const char** paths) {
    layer_of(onto).dropped_.assign(paths, paths + count);
    layer_of(onto).stirred_ = true;
  });
  if constexpr (!imgui_queues_input) {
    glfwSetCursorPosCallback(window.handle(), [](GLFWwindow* over, double x, double y) {
      layer_of(over).polled_cursor_.emplace(static_cast<float>(x), static_cast<float>(y));
      layer_of(over).stirred_ = true;
    });
  }
}

ImGuiLayer::~ImGuiLayer() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  glfwSetKeyCallback(window_.handle(), nullptr);
  glfwSetDropCallback(window_.handle(), nullptr);
  glfwSetMouseButtonCallback(window_.handle(), nullptr);
  glfwSetCursorPosCallback(window_.handle(), nullptr);
  glfwSetScrollCallback(window_.handle(), nullptr);
  glfwSetCharCallback(window_.handle(), nullptr);
  glfwSetWindowRefreshCallback(window_.handle(), nullptr);
  ImGui::DestroyContext();
}

void ImGuiLayer::poll_events() { glfwPollEvents(); }

void ImGuiLayer::on_key(KeyEvent event) {
  if (event.key == GLFW_KEY_UNKNOWN) return;
  stirred_ = true;
  if (event.action != GLFW_REPEAT) unfed_.push_back(event);
  if (event.action == GLFW_RELEASE) return;
  constexpr int meaningful = GLFW_MOD_CONTROL | GLFW_MOD_SHIFT | GLFW_MOD_ALT | GLFW_MOD_SUPER;
  presses_.push_back({as_labelled(event.key, event.scancode), event.modifiers & meaningful,
                      event.action == GLFW_REPEAT});
}

// Dear ImGui 1.86 looks at keys once a frame, and would miss a tap that fits inside a slow one.
// So a key that changes twice waits, with all that came after it, for the next frame.
void ImGuiLayer::feed_keys() {
  auto next = unfed_.begin();
  for (; next != unfed_.end(); ++next) {
    if (std::ranges::count(unfed_.begin(), next, next->key, &KeyEvent::key) > 0) break;
    ImGui_ImplGlfw_KeyCallback(window_.handle(), next->key, next->scancode, next->action,
                               next->modifiers);
  }
  unfed_.erase(unfed_.begin(), next);
}

// Dear ImGui 1.86 asks where the cursor is now, but knows the buttons as of the last poll. In a
// slow frame, a hand that had let go of a slider and moved on would still drag it.
void ImGuiLayer::feed_drag() const {
  ImGuiIO& io = ImGui::GetIO();
  if (polled_cursor_ && io.MouseDownDuration[ImGuiMouseButton_Left] >= 0)
    io.MousePos = *polled_cursor_;
}

void ImGuiLayer::follow_scale() {
  const float layout = window_.layout_scale();
  const float pixels = window_.pixel_ratio();
  if (std::abs(layout - layout_scale_) + std::abs(pixels - pixel_ratio_) < 0.05F) return;
  layout_scale_ = layout;
  pixel_ratio_ = pixels;
  fonts_ = apply_theme(layout, pixels);
  // Remaking only its objects is not enough: 1.86 would take its new, empty buffers for the old
  // ones.
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplOpenGL3_Init(glsl_version);
}

void ImGuiLayer::begin_frame() {
  // What a click does shows in the next frame, and a popup is laid out in the one after.
  frames_owed_ =
      std::exchange(stirred_, false) || !unfed_.empty() ? 2 : std::max(frames_owed_ - 1, 0);
  follow_scale();
  feed_keys();
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  feed_drag();
  ImGui::NewFrame();
}

void ImGuiLayer::end_frame() {
  ImGui::Render();
  // Dear ImGui puts back the program that was in use, which may have gone with its scene.
  glUseProgram(0);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  presses_.clear();
  dropped_.clear();
}

}  // namespace spindrift::ui
