// The list of a noise's layers: selects, adds, copies, reorders, mutes, solos and removes them.
#pragma once

#include "ui/levels.h"

namespace spindrift::ui {

class LayerList {
 public:
  // Returns the stack as the user has changed it, if they have.
  std::optional<NoiseStack> draw(const NoiseStack& stack, const Levels& levels);
  // One that was present in the last stack drawn or returned.
  [[nodiscard]] std::size_t selected() const { return selected_; }

 private:
  void draw_name(const NoiseStack& stack, std::size_t index, const Levels& levels);
  void draw_buttons(const NoiseStack& stack, std::size_t index);

  std::size_t selected_ = 0;
  std::optional<NoiseStack> changed_;
};

}  // namespace spindrift::ui
