#include "simulations/shader/shader_params.h"

namespace spindrift {

void Mouse::describe(Binder& binder) {
  static constexpr std::array<std::string_view, 2> states{"up", "down"};
  binder.section("mouse", "Mouse");
  binder.numbers({"position", "Position",
                  "Where it was last dragged, in shares of the picture from its bottom left."},
                 position, {0, 1});
  binder.numbers({"click", "Click", "Where that drag began."}, click, {0, 1});
  binder.choice({"button", "Button", "Whether the drag goes on."}, is_down, states);
}

void ShaderParams::describe(Binder& binder) {
  static constexpr std::array<std::string_view, 2> maths{"exact", "fast"};
  static constexpr std::array<std::string_view, 4> keys{"picture0", "picture1", "picture2",
                                                        "picture3"};
  static constexpr std::array<std::string_view, 4> labels{"iChannel0", "iChannel1", "iChannel2",
                                                          "iChannel3"};
  binder.user_kernel(Role::shader, kernel);
  binder.section("shader", "Shader");
  binder.choice({"maths", "Maths",
                 "Exact gives the same bits on every backend. Fast takes a GPU's own sines, roots "
                 "and division."},
                has_fast_maths, maths);
  binder.number(
      {"scale", "Scale", "The share of the picture's width for which pixels are computed."}, scale,
      {0.1, 1});
  binder.restarts_the_scene();
  binder.number({"steps", "Steps", "How many times the buffers run in a frame."}, steps,
                {1, 64, Scale::logarithmic});
  binder.section("channels", "Channels");
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    binder.path({keys.at(i), labels.at(i),
                 "A PNG or a JPEG, unless the channel reads a buffer. Without one it reads noise."},
                pictures.at(i));
  }
  mouse.describe(binder);
}

glm::ivec2 ShaderParams::scaled(glm::ivec2 size) const {
  return glm::max(glm::ivec2(glm::round(glm::dvec2(size) * scale)), 1);
}

}  // namespace spindrift
