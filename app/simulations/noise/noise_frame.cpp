#include "simulations/noise/noise_frame.h"

#include "simulations/noise/lattice.h"

namespace spindrift {

void NoiseFrame::set_time(double time) {
  drift = stack.start.drift + time * stack.space.speed;
  seconds = stack.start.seconds + time;
}

void NoiseFrame::refine(std::int64_t samples, std::int64_t in_place_of) {
  // The origin becomes an offset, since scaled it would fall between samples.
  const glm::dvec4 origin = region.origin;
  for (Layer& layer : stack.layers) layer.noise.offset += layer.noise.cells_in(origin);
  const double factor = static_cast<double>(samples) / static_cast<double>(in_place_of);
  scene = {(scene.centre - glm::dvec3(origin)) * factor, scene.width * factor};
  region.origin = {};
  // Whole loops go before they are scaled, so that each still ends on the bits that it began with.
  if (const double loop = stack.space.period_along(stack.space.dimensions - 1); loop > 0)
    drift = std::fmod(rounded_drift(drift), loop);
  drift *= factor;
  stack.refine(samples, in_place_of);
}

}  // namespace spindrift
