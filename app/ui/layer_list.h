// The list of a noise's layers: selects, adds, reorders, mutes, solos and removes them.
#pragma once

#include "simulations/noise/layered_noise.h"

namespace spindrift::ui {

class LayerList {
 public:
  // Returns the stack as the user has changed it, if they have.
  std::optional<NoiseStack> draw(const NoiseStack& stack, const Saturations& saturations);
  // One that was present in the last stack drawn or returned.
  [[nodiscard]] std::size_t selected() const { return selected_; }

 private:
  std::optional<NoiseStack> draw_row(const NoiseStack& stack, std::size_t index, Saturation cut);

  std::size_t selected_ = 0;
};

}  // namespace spindrift::ui
