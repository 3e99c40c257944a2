// The program as a person sees it: the picture, the panels and the keyboard.
#pragma once

#include "scenes/frame_loop.h"
#include "window/window.h"

namespace spindrift::ui {

class Controls;

struct Start {
  std::string scene;  // The preset or file that the lab's settings came from.
  bool lighten_presets = false;
  std::optional<std::int64_t> frames;  // Stop after this many, each a fixed step.
  std::optional<Path> record;
  std::string notice{};
  // Acts in a person's place, before each frame and while the window is minimised.
  std::function<void(Controls&)> script{};
};

// Runs until the window is closed. Returns false if a recording failed on the way.
bool run_app(Window& window, Lab& lab, FrameLoop& loop, const Start& start);

}  // namespace spindrift::ui
