// What defines a run of bodies that attract one another.
#pragma once

#include "params/palette.h"
#include "params/schema.h"

namespace spindrift {

enum class StartKind { plummer, galaxy, collision, collapse, web };
enum class BodyColour { component, speed, density };

struct GalaxyParams {
  double halo = 0.75;
  double bulge = 0.2;
  double toomre = 1.4;

  bool operator==(const GalaxyParams&) const = default;
};

struct OrbitParams {
  double ratio = 1;
  double pericentre = 0.7;
  double eccentricity = 0.9;
  double separation = 3.5;
  glm::dvec2 first_tilt{15, 0}, second_tilt{60, 40};

  bool operator==(const OrbitParams&) const = default;
};

struct WebParams {
  double frequency = 3;
  double contrast = 0.4;

  bool operator==(const WebParams&) const = default;
};

// A change to any of these starts the run again.
struct StartParams {
  Path file{};
  StartKind kind = StartKind::plummer;
  std::int64_t count = 1 << 20;
  std::int64_t seed = 0;
  double virial_ratio = 0.05;
  GalaxyParams galaxy{};
  OrbitParams orbit{};
  WebParams web{};

  void describe(Binder& binder);
  // With what has no effect at its default.
  [[nodiscard]] StartParams essentials() const;
  bool operator==(const StartParams&) const = default;
};

struct GravityParams {
  StartParams start;

  double constant = 1;
  double softening = 0.01;
  double step = 0.008;
  int steps = 1;
  double accuracy = 0.01;

  BodyColour colour_by = BodyColour::component;
  Palette palette = palette_named("starlight");
  bool shows_dark_matter = false;
  int tree_level = 0;
  bool follows = true;

  void describe(Binder& binder);
};

}  // namespace spindrift
