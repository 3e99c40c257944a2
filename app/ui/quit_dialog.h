// Stands between a request to quit and the end: waits for an export, and asks about unsaved scenes.
#pragma once

#include <set>

#include "params/schema.h"
#include "ui/imgui_layer.h"

namespace spindrift::ui {

class Controls;

class QuitDialog {
 public:
  void show(Controls& controls);
  void close();
  [[nodiscard]] bool is_open() const { return open_; }
  // Whether nothing is left to ask.
  [[nodiscard]] bool is_done() const { return done_; }

  // Call between frames.
  void advance(Controls& controls);
  void press(KeyPress key, Controls& controls);
  void draw(Controls& controls, const Fonts& fonts);
  // Answers that the scene on screen need not be saved.
  void discard(const Controls& controls);

 private:
  void draw_export(Controls& controls, const Fonts& fonts);
  void draw_question(Controls& controls, const Fonts& fonts);

  bool open_ = false, done_ = false;
  std::set<const Schema*> discarded_;
};

}  // namespace spindrift::ui
