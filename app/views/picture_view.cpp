// Shows a shader's pixels as they are.

#include "simulations/shader/shader.h"
#include "views/view.h"

namespace spindrift {
namespace {

class PictureView final : public View {
 public:
  void configure(Backend& backend, const Settings& settings, glm::ivec2 size) override {
    const auto params = settings.as<ShaderParams>();
    const glm::ivec2 computed = params.scaled(size);
    Outputs outputs =
        outputs_for(backend, std::array{sizeof(std::uint32_t) * computed.x * computed.y});
    shader_.configure(backend, params, computed);
    outputs_ = std::move(outputs);
    show_.set("source_size", glm::vec2(computed));
  }

  [[nodiscard]] Simulation& simulation() override { return shader_; }
  void step(SimTime time) override { shader_.step(time, {Target::Form::pixels, outputs_.written}); }

  void draw(const Canvas& canvas) override {
    outputs_.shared.front()->for_drawing().bind_storage(0);
    fill_image(show_, canvas.picture());
  }

 private:
  Shader shader_;
  gl::Program show_{gl::embedded_stage("shaders/show_pixels.comp")};
};

Settings move_mouse(const Settings& settings, const Gesture& gesture) {
  auto mouse = settings.as<Mouse>();
  const glm::dvec2 at = gesture.cursor * glm::dvec2(1 / gesture.aspect, -1) + 0.5;
  if (gesture.is_held) mouse.position = at;
  if (gesture.is_held && !mouse.is_down) mouse.click = at;
  mouse.is_down = gesture.is_held;
  return settings.with(mouse);
}

}  // namespace

ViewType picture_view() {
  return {"Drag to set iMouse", make_alone<PictureView>, move_mouse, true};
}

}  // namespace spindrift
