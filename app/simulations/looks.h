// The views' parameters. They are part of a scene, and so are known where there is no OpenGL.
#pragma once

#include "params/palette.h"
#include "params/schema.h"

namespace spindrift {

// It circles a point.
struct OrbitCamera {
  // How far a thing of height 1 must be to fill the picture's height.
  static constexpr float focal_length = 1.5F;

  double yaw = 30;
  double pitch = 20;
  double distance = 6.5;
  double height = 0;
  glm::dvec2 pan{0};
  double spin = 3;

  void describe(Binder& binder);
  bool operator==(const OrbitCamera&) const = default;
};

struct ParticleLook {
  double exposure = 0;
  double bloom = 0.3;

  void describe(Binder& binder);
};

// A scene that has the `glow` view describes one of these.
struct GlowLook {
  ParticleLook light;
  double trails = 0;
  OrbitCamera camera;
  double aperture = 0;
  double focus = 0;

  void describe(Binder& binder);
};

struct SphereLook {
  ParticleLook light{.bloom = 0.1};
  int samples = 20;
  OrbitCamera camera{.yaw = 25, .pitch = 22, .distance = 5, .height = -0.6, .spin = 0};

  void describe(Binder& binder);
};

struct MapLook {
  Palette palette = palette_named("tide");
  double contrast = 2;
  double relief = 0;
  int contours = 0;

  void describe(Binder& binder);
};

// From degrees clockwise from north and degrees up. North is towards the first row, and z is up.
glm::dvec3 direction(double azimuth, double elevation);

void describe_sun(Binder& binder, double& azimuth, double& elevation);

// Lengths are in heights of the scene: of a value of 1 in a terrain, or of the layer of cloud.
struct Outdoors {
  double sun_azimuth = 70;
  double sun_elevation = 24;
  double haze = 0.3;
  double exposure = 0;

  double heading = 0;
  double pitch = -14;
  double altitude = 0.9;
  double speed = 0.15;
  double detail = 1;

  void describe(Binder& binder, bool flies = true);
  // Along the grid's columns and rows. North is towards the first row.
  [[nodiscard]] glm::dvec2 velocity() const;
  [[nodiscard]] glm::dvec2 forward() const;
};

}  // namespace spindrift
