#include "scenes/particle_scene.h"

#include "engine/flow.h"

namespace spindrift {

void ParticleLook::describe(Binder& binder) {
  binder.section("light", "Light");
  binder.number({"exposure", "Exposure", "Stops of brightness. It holds as the count changes."},
                exposure, {-6, 6});
  binder.number({"bloom", "Bloom", "How much bright parts glow."}, bloom, {0, 2});
}

Viewpoint ParticleScene::viewpoint() const {
  const glm::dvec2 size = light().size();
  return camera_.viewpoint(size.x / size.y, spun_.value(), Lens::nearest);
}

std::optional<FilmImages> ParticleScene::new_film(glm::ivec2 size) const {
  if (images_ && light().size() == size) return std::nullopt;
  return FilmImages(size);
}

void ParticleScene::set_up(std::optional<FilmImages> film, const OrbitCamera& camera,
                           std::vector<Grip> grips) {
  if (film) images_ = std::move(film);
  if (!target_) target_.emplace();
  camera_ = camera;
  spun_.set_rate(camera.spin);
  grips_ = std::move(grips);
}

}  // namespace spindrift
