// A fixture that runs the real window in the test's own process, in a folder of its own.
#pragma once

#include "stress/vitals.h"
#include "support/backends.h"
#include "support/desktop.h"
#include "ui/commands.h"

#include <GLFW/glfw3.h>  // After gl/api.h, which must be the first to declare OpenGL.

namespace spindrift::test {

// Saving nothing, and waiting for nothing.
inline void quit(ui::Controls& controls) {
  if (controls.export_dialog.is_exporting()) controls.export_dialog.cancel(controls);
  controls.quit();
  controls.quit_dialog.discard(controls);
}

class InWindow : public testing::Test {
 protected:
  void SetUp() override {
    if (std::getenv("SPINDRIFT_TEST_DISPLAY") == nullptr &&
        Process(folder, "which Xvfb").wait().status != 0) {
      GTEST_SKIP() << "Xvfb is not installed";
    }
    setenv("DISPLAY", desktop.emplace().display().c_str(), 1);
    std::filesystem::current_path(folder.path());
    // The hint lasts until the window makes its contexts.
    ASSERT_EQ(glfwInit(), GLFW_TRUE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, GLFW_TRUE);
    window.emplace(glm::ivec2(96, 64)).set_vsync(false);
    fail_on_gl_errors();
    keep_drivers_loaded();
  }
  void TearDown() override { std::filesystem::current_path(first_folder_); }

  void start(Settings settings, std::unique_ptr<Backend> backend) {
    loop.emplace(lab.emplace(*window, std::move(settings), std::move(backend), BackendOptions{}));
    lab->post([] {
      fail_on_gl_errors();
      return true;
    });
  }
  // Until the script quits.
  bool run(std::function<void(ui::Controls&)> script) {
    return ui::run_app(*window, *lab, *loop,
                       {.scene = "field", .frames = {}, .record = {}, .script = std::move(script)})
        .has_value();
  }

  Folder folder;
  std::optional<Desktop> desktop;
  std::optional<Window> window;
  std::optional<Lab> lab;
  std::optional<FrameLoop> loop;

 private:
  Path first_folder_ = std::filesystem::current_path();
};

}  // namespace spindrift::test
