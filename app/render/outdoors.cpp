#include "render/outdoors.h"

#include <cmath>

namespace spindrift {
namespace {

glm::dvec3 direction(double azimuth, double elevation) {
  const double around = glm::radians(azimuth);
  const double up = glm::radians(elevation);
  return {std::sin(around) * std::cos(up), -std::cos(around) * std::cos(up), std::sin(up)};
}

}  // namespace

void Outdoors::describe(Binder& binder) {
  binder.section("light", "Light");
  binder.number({"azimuth", "Sun bearing", "Degrees clockwise from north."}, sun_azimuth,
                {-180, 180});
  binder.number({"elevation", "Sun height", "Degrees above the horizon."}, sun_elevation, {0, 90});
  binder.number({"haze", "Haze", "How quickly the air hides what is far away."}, haze, {0, 1});
  binder.number({"exposure", "Exposure", "Stops of brightness."}, exposure, {-3, 3});

  binder.section("camera", "Camera");
  binder.number({"heading", "Heading", "Degrees clockwise from north. Drag the picture sideways."},
                heading, {-180, 180});
  binder.number({"pitch", "Pitch", "Degrees above the horizon. Drag the picture up or down."},
                pitch, {-89, 89});
  binder.number({"altitude", "Altitude",
                 "In heights of the terrain or the cloud layer. Scroll over the picture."},
                altitude, {-1, 5});
  binder.number({"speed", "Speed", "How fast the camera flies, in the same units a second."}, speed,
                {0, 3});
  binder.number({"detail", "Detail", "The share of the picture's width for which rays are cast."},
                detail, {0.2, 1});
}

void Outdoors::move(const Gesture& gesture) {
  constexpr double degrees_a_height = 50;
  heading = std::remainder(heading - gesture.drag.x * degrees_a_height, 360);
  pitch += gesture.drag.y * degrees_a_height;
  altitude -= gesture.wheel * 0.08;
}

glm::dvec2 Outdoors::velocity() const { return glm::dvec2(direction(heading, 0)) * speed; }

glm::dvec2 Outdoors::forward() const { return direction(heading, pitch); }

void RayPass::draw(const Outdoors& outdoors, Probe& probe, const Canvas& canvas) {
  program_.set("forward", glm::vec3(direction(outdoors.heading, outdoors.pitch)));
  program_.set("right", glm::vec3(direction(outdoors.heading + 90, 0)));
  program_.set("up", glm::vec3(direction(outdoors.heading, outdoors.pitch + 90)));
  program_.set("sun", glm::vec3(direction(outdoors.sun_azimuth, outdoors.sun_elevation)));
  program_.set("haze", outdoors.haze);
  program_.set("exposure", std::exp2(outdoors.exposure));

  const glm::ivec2 size = glm::ceil(glm::dvec2(canvas.size()) * outdoors.detail);
  const bool stretched = size != canvas.size();
  if (stretched && (!smaller_ || smaller_->size() != size)) smaller_.emplace(size);
  probe.begin(program_, size);
  fill_image(program_, stretched ? smaller_->picture() : canvas.picture());
  if (stretched) smaller_->stretch_onto(canvas);
}

}  // namespace spindrift
