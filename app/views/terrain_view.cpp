// Draws noise as the heights of a landscape, from a camera that flies over it.

#include "simulations/noise/terrain.h"
#include "views/noise_view.h"
#include "views/outdoors.h"

namespace spindrift {
namespace {

class TerrainView final : public NoiseView {
 public:
  TerrainView() : NoiseView(layout_of<TerrainParams>) {}

  void configure(Backend& backend, const Settings& settings, glm::ivec2 /*size*/) override {
    const auto params = settings.as<TerrainParams>();
    const glm::ivec2 size(static_cast<int>(params.resolution));
    std::optional<Images> images;
    if (!images_ || images_->heights.size() != size) images = {{size, GL_R32F}, {size, GL_RG16}};
    configure_noise(backend, settings, params.layout().size, 2);

    if (images) images_ = std::move(images);
    backend_ = &backend;
    params_ = params;
  }

  void step(SimTime time) override {
    NoiseView::step(time);
    find_normals(*backend_, *outputs_.written[0], noise_.frame().region.size, params_.stack.height,
                 false, *outputs_.written[1]);
  }

  void draw(const Canvas& canvas) override {
    images_->normals.fill_from(drawn(1), GL_RG, GL_UNSIGNED_SHORT, 1);
    images_->heights.fill_from(drawn(0), GL_RED, GL_FLOAT, 0);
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
  struct Images {
    gl::Texture heights, normals;
  };

  RayPass rays_{"shaders/terrain.comp"};
  Backend* backend_ = nullptr;
  TerrainParams params_;
  std::optional<Images> images_;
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
