// The parameters of the scene that runs a user's shader.
#pragma once

#include "params/schema.h"

namespace spindrift {

// In shares of the picture, from its bottom left.
struct Mouse {
  glm::dvec2 position{0}, click{0};
  bool is_down = false;

  void describe(Binder& binder);
};

struct ShaderParams {
  static constexpr std::string_view scene = "shader";

  void describe(Binder& binder);
  // How many pixels it computes for a picture of that size.
  [[nodiscard]] glm::ivec2 scaled(glm::ivec2 size) const;

  UserKernel kernel{};
  bool has_fast_maths = false;
  double scale = 1;
  int steps = 1;
  std::array<Path, 4> pictures{};
  Mouse mouse{};
};

}  // namespace spindrift
