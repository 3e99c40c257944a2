// The program as a person sees it: the picture, the panels and the keyboard.
#pragma once

#include <expected>

#include "lab/frame_loop.h"
#include "ui/window.h"

namespace spindrift::ui {

class Controls;

struct Start {
  std::string scene;                   // The preset or file that the lab's settings came from.
  std::optional<std::int64_t> frames;  // Stop after this many, each a fixed step.
  std::optional<Path> record;
  // Acts in a person's place, before each frame and while the window is minimised.
  std::function<void(Controls&)> script{};
};

// Runs until the window is closed. The error is a recording or an export that was left incomplete.
std::expected<void, std::string> run_app(Window& window, Lab& lab, FrameLoop& loop,
                                         const Start& start);

}  // namespace spindrift::ui
