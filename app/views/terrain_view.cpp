// Draws noise as the heights of a landscape, from a camera that flies over it.

#include "simulations/noise/terrain.h"
#include "views/noise_view.h"
#include "views/outdoors.h"
#include "views/sampled_image.h"

namespace spindrift {
namespace {

class TerrainView final : public NoiseView {
 public:
  TerrainView() : NoiseView(layout_of<TerrainParams>) {}

  void configure(Backend& backend, const Settings& settings, glm::ivec2 /*size*/) override {
    const auto params = settings.as<TerrainParams>();
    const Extent size = params.layout().size;
    std::optional<SampledImage> heights;
    if (!heights_ || size != params_.layout().size) heights.emplace(size);
    configure_noise(backend, settings, size);

    if (heights) heights_ = std::move(heights);
    params_ = params;
  }

  void draw(const Canvas& canvas) override {
    heights_->fill_from(drawn());
    const gl::Program& program = rays_.program();
    const glm::dvec2 eye =
        glm::fract(noise_.flown()) + params_.resolution / 2.0 - params_.layout().lead;
    program.set("eye", glm::vec3(eye, params_.outdoors.altitude * params_.stack.height));
    program.set("rise", params_.stack.height);
    program.set("water_level", params_.water);
    program.set("snow_level", params_.snow);
    program.set("climate", static_cast<int>(params_.climate));
    program.set("march_steps", static_cast<int>(params_.outdoors.detail * 400));
    rays_.draw(params_.outdoors, probe_, canvas);
    probe_noise();
  }

 private:
  RayPass rays_{"shaders/terrain.comp"};
  TerrainParams params_;
  std::optional<SampledImage> heights_;
};

Settings steer(const Settings& settings, const Gesture& gesture) {
  auto outdoors = settings.as<Outdoors>();
  move(outdoors, gesture);
  return settings.with(outdoors);
}

}  // namespace

ViewType terrain_view() {
  return {"Drag to steer, scroll to climb or dive", make_alone<TerrainView>, steer};
}

}  // namespace spindrift
