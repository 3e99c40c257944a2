// What the scenes of particles have in common: an orbiting camera, film, and things to drag.
#pragma once

#include <optional>

#include "engine/particle_system.h"
#include "render/film.h"
#include "render/point_target.h"
#include "scenes/scene.h"

namespace spindrift {

// A position among the parameters that the mouse can drag.
struct Grip {
  std::string key, label;
  glm::dvec3 position;
  double radius = 0;
};

struct ParticleLook {
  double exposure = 0;
  double bloom = 0.3;

  void describe(Binder& binder);
};

class ParticleScene : public Scene {
 public:
  [[nodiscard]] std::int64_t items() const override { return system().count(); }

  [[nodiscard]] virtual const ParticleSystem& system() const = 0;
  // Null unless it is a flow.
  [[nodiscard]] virtual const FlowField* field() const { return nullptr; }
  [[nodiscard]] std::span<const Grip> grips() const { return grips_; }
  [[nodiscard]] Viewpoint viewpoint() const;

 protected:
  // Film for a picture of this size, unless it is the present one. This is the part that can fail.
  [[nodiscard]] std::optional<FilmImages> new_film(glm::ivec2 size) const;
  void set_up(std::optional<FilmImages> film, const OrbitCamera& camera, std::vector<Grip> grips);
  void turn_camera(SimTime time) { spun_.advance(time); }

  [[nodiscard]] const gl::Texture& light() const { return images_->light; }
  [[nodiscard]] const PointTarget& target() const { return *target_; }
  void develop(const ParticleLook& look, const Canvas& canvas) const {
    film_.develop(*images_, look.bloom, canvas);
  }

 private:
  Film film_;
  std::optional<FilmImages> images_;
  std::optional<PointTarget> target_;
  OrbitCamera camera_;
  Drift spun_;
  std::vector<Grip> grips_;
};

template <class Params>
Settings orbit(const Settings& settings, const Gesture& gesture) {
  auto params = settings.as<Params>();
  params.camera.move(gesture);
  return Settings::from(params);
}

}  // namespace spindrift
