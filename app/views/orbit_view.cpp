#include "views/orbit_view.h"

namespace spindrift {

Settings OrbitView::navigate(const Settings& settings, const Gesture& gesture) {
  auto camera = settings.as<OrbitCamera>();
  move(camera, gesture);
  return settings.with(camera);
}

Viewpoint OrbitView::eye() const {
  const glm::dvec2 size = light().size();
  return viewpoint_of(camera_, size.x / size.y, spun_.value());
}

std::optional<FilmImages> OrbitView::new_film(glm::ivec2 size) const {
  if (images_ && light().size() == size) return std::nullopt;
  return FilmImages(size);
}

void OrbitView::develop(const ParticleLook& look, const Canvas& canvas, bool is_solid) const {
  film_.scatter(*images_);
  take_.plate != nullptr ? take_.plate->add(*images_, look.bloom, is_solid)
                         : film_.develop(*images_, look.bloom, canvas);
}

void OrbitView::set_up(std::optional<FilmImages> film, const OrbitCamera& camera) {
  if (film) images_ = std::move(film);
  camera_ = camera;
  spun_.set_rate(camera.spin);
}

}  // namespace spindrift
