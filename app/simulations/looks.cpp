#include "simulations/looks.h"

#include <cmath>

namespace spindrift {

void OrbitCamera::describe(Binder& binder) {
  binder.section("camera", "Camera");
  binder.number({"yaw", "Yaw", "Degrees around the scene. Drag the picture sideways."}, yaw,
                {-180, 180});
  binder.number({"pitch", "Pitch", "Degrees above the horizon. Drag the picture up or down."},
                pitch, {-89, 89});
  binder.number({"distance", "Distance", "From the centre. Scroll over the picture."}, distance,
                {0.2, 40, Scale::logarithmic});
  binder.number({"height", "Height", "Of the centre that the camera looks at."}, height, {-10, 10});
  binder.numbers(
      {"pan", "Pan", "That centre's x and z. Drag with the right button to move it.", "xz"}, pan,
      {-10, 10});
  binder.number({"spin", "Spin", "Degrees a second that the camera circles by itself."}, spin,
                {-30, 30});
}

void ParticleLook::describe(Binder& binder) {
  binder.section("light", "Light");
  binder.number({"exposure", "Exposure", "Stops of brightness. It holds as the count changes."},
                exposure, {-6, 6});
  binder.number({"bloom", "Bloom", "How much bright parts glow."}, bloom, {0, 2});
}

void GlowLook::describe(Binder& binder) {
  light.describe(binder);
  binder.number({"trails", "Trails", "Seconds that light takes to fade; 0 for no trails."}, trails,
                {0, 2});
  camera.describe(binder);
  binder.number({"aperture", "Aperture", "The lens's radius, which blurs what is out of focus."},
                aperture, {0, 0.5});
  binder.only_if(aperture > 0);
  binder.number({"focus", "Focus", "How far in front of the centre the picture is sharp."}, focus,
                {-4, 4});
}

void SphereLook::describe(Binder& binder) {
  light.describe(binder);
  binder.number({"samples", "Samples", "For each pixel's shadow and ambient occlusion."}, samples,
                {1, 64, Scale::logarithmic});
  camera.describe(binder);
}

void MapLook::describe(Binder& binder) {
  palette.describe(binder, "The colours from low values to high.");
  binder.number({"contrast", "Contrast", "At 1 the palette spans -1 to 1; at 2, half of that."},
                contrast, {0.25, 16, Scale::logarithmic});
  binder.number({"relief", "Relief", "Lights the picture as if its values were heights."}, relief,
                {0, 1});
  binder.number({"contours", "Contours", "How many contour lines lie between -1 and 1."}, contours,
                {0, 100});
}

glm::dvec3 direction(double azimuth, double elevation) {
  const double around = glm::radians(azimuth);
  const double up = glm::radians(elevation);
  return {std::sin(around) * std::cos(up), -std::cos(around) * std::cos(up), std::sin(up)};
}

void describe_sun(Binder& binder, double& azimuth, double& elevation) {
  binder.number({"azimuth", "Sun bearing", "Degrees clockwise from north."}, azimuth, {-180, 180});
  binder.number({"elevation", "Sun height", "Degrees above the horizon."}, elevation, {0, 90});
}

void Outdoors::describe(Binder& binder, bool flies) {
  binder.section("light", "Light");
  describe_sun(binder, sun_azimuth, sun_elevation);
  binder.number({"haze", "Haze", "How quickly the air hides what is far away."}, haze, {0, 1});
  binder.number({"exposure", "Exposure", "Stops of brightness."}, exposure, {-3, 3});

  binder.section("camera", "Camera");
  binder.number({"heading", "Heading", "Degrees clockwise from north. Drag the picture sideways."},
                heading, {-180, 180});
  binder.only_if(flies);
  binder.number({"pitch", "Pitch", "Degrees above the horizon. Drag the picture up or down."},
                pitch, {-89, 89});
  binder.number({"altitude", "Altitude",
                 "In heights of the terrain or the cloud layer. Scroll over the picture."},
                altitude, {-1, 5});
  binder.number({"speed", "Speed", "How fast the camera flies, in the same units a second."}, speed,
                {0, 3});
  binder.always();
  binder.number({"detail", "Detail", "The share of the picture's width for which rays are cast."},
                detail, {0.2, 1});
}

glm::dvec2 Outdoors::velocity() const { return glm::dvec2(direction(heading, 0)) * speed; }

glm::dvec2 Outdoors::forward() const { return direction(heading, pitch); }

}  // namespace spindrift
