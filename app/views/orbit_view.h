// What the views of particles have in common: an orbiting camera, and film.
#pragma once

#include "views/film.h"
#include "views/view.h"

namespace spindrift {

class OrbitView : public View {
 public:
  static Settings navigate(const Settings& settings, const Gesture& gesture);

  [[nodiscard]] std::optional<Viewpoint> viewpoint() const final { return eye(); }

 protected:
  // Film for a picture of this size, unless it is the present one. This is the part that can fail.
  [[nodiscard]] std::optional<FilmImages> new_film(glm::ivec2 size) const;
  void set_up(std::optional<FilmImages> film, const OrbitCamera& camera);
  void pass(SimTime time) override { spun_.advance(time); }

  [[nodiscard]] Viewpoint eye() const;
  [[nodiscard]] const gl::Texture& light() const { return images_->light; }
  void develop(const ParticleLook& look, const Canvas& canvas, bool is_solid = true) const;

 private:
  Film film_;
  std::optional<FilmImages> images_;
  OrbitCamera camera_;
  Drift spun_;
};

}  // namespace spindrift
