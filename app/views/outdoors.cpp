#include "views/outdoors.h"

#include <cmath>

namespace spindrift {

void move(Outdoors& outdoors, const Gesture& gesture) {
  constexpr double degrees_a_height = 50;
  outdoors.heading = std::remainder(outdoors.heading - gesture.drag.x * degrees_a_height, 360);
  outdoors.pitch += gesture.drag.y * degrees_a_height;
  outdoors.altitude -= gesture.wheel * 0.08;
}

void RayPass::draw(const Outdoors& outdoors, Probe& probe, const Canvas& canvas,
                   double focal_length) {
  program_.set("focal_length", focal_length);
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
