// Draws the grains as lit spheres in their box.

#include "simulations/grains/grains.h"
#include "views/orbit_view.h"
#include "views/spheres.h"

namespace spindrift {
namespace {

class SpheresView final : public OrbitView {
 public:
  void configure(Backend& backend, const Settings& settings, glm::ivec2 size) override {
    const auto params = settings.as<GrainParams>();
    Outputs outputs = outputs_for(backend, std::array{params.count * sizeof(ParticleVertex)});
    std::optional<FilmImages> film = new_film(size);
    std::optional<SphereImages> images;
    if (film) images.emplace(size);
    grains_->configure(backend, params);

    look_ = settings.as<SphereLook>();
    set_up(std::move(film), look_.camera);
    if (images) images_ = std::move(images);
    outputs_ = std::move(outputs);
  }

  [[nodiscard]] Simulation& simulation() override { return *grains_; }
  void adopt(const std::shared_ptr<Simulation>& simulation) override {
    grains_ = std::static_pointer_cast<Grains>(simulation);
  }

  void step(SimTime time) override {
    grains_->step(time, {Target::Form::vertices, outputs_.written});
  }

  void draw(const Canvas& canvas) override {
    const SharedBuffer& vertices = *outputs_.shared.front();
    const GrainParams& params = grains_->params();
    spheres_.draw({vertices.for_drawing(), static_cast<int>(params.count), params.radius(),
                   grains_->ball(), params.ball.radius},
                  {eye(), std::exp2(look_.light.exposure), look_.samples, take_.is_cut_out()},
                  *images_, light());
    develop(look_.light, canvas);
  }

 private:
  SpherePass spheres_;
  SphereLook look_;
  std::shared_ptr<Grains> grains_ = std::make_shared<Grains>();
  std::optional<SphereImages> images_;
};

}  // namespace

ViewType spheres_view() {
  return {"Drag to orbit or to move the ball; scroll", make_alone<SpheresView>,
          OrbitView::navigate};
}

}  // namespace spindrift
