#include "simulations/noise/placing.h"

#include <glm/gtc/matrix_access.hpp>

#include "declared/layers/resample.h"
#include "declared/layers/shape.h"

namespace spindrift {
namespace {

static_assert(static_cast<uint>(Profile::sine) == PROFILE_SINE &&
              static_cast<uint>(Profile::square) == PROFILE_SQUARE);

PlacedAxis placed_axis(const Pose& pose, const Domain& domain, int axis) {
  const double whole = std::floor(pose.centre[axis]);
  std::int64_t start = domain.region.origin[axis] - static_cast<std::int64_t>(whole);
  const std::int64_t period = axis < pose.space.dimensions ? pose.space.period[axis] : 0;
  const double tile = period > 0 ? pose.space.period_along(axis) : 0;
  if (period > 0) start = (start % period + period) % period;
  const auto inverse = [](double x) { return x > 0 ? static_cast<float>(1 / x) : 0; };
  return {.start = static_cast<uint>(start),
          .period = static_cast<uint>(period),
          .inverse_period = inverse(static_cast<double>(period)),
          .shift = static_cast<float>(whole - pose.centre[axis]),
          .tile = static_cast<float>(tile),
          .inverse_tile = inverse(tile),
          .stride = domain.is_scattered ? 0U : 1U,
          .unused = 0};
}

Placing placing_of(const Pose& pose, const Domain& domain) {
  const auto row = [&](int axis) {
    const glm::vec4 four(glm::row(pose.to_own, axis), pose.own_centre[axis]);
    return Triple{four.x, four.y, four.z, four.w};
  };
  return {.axes = {placed_axis(pose, domain, 0), placed_axis(pose, domain, 1),
                   placed_axis(pose, domain, 2)},
          .to_x = row(0),
          .to_y = row(1),
          .to_z = row(2),
          .width = domain.region.size.x,
          .height = domain.region.size.y,
          .moved_axes = domain.moved_axes(),
          .unused = 0};
}

}  // namespace

void fill_shape(Backend& backend, const Layer& layer, const Pose& pose, const Domain& domain,
                Sampling results) {
  backend.launch(
      kernels::layers::shape({.gradient = results.gradients != nullptr}), domain.region.size,
      {placing_of(pose, domain), layer.source == LayerSource::radial ? 1U : 0U,
       static_cast<uint>(layer.noise.metric), static_cast<uint>(layer.figure.profile)},
      {*results.values, results.gradients, domain.moves[0], domain.moves[1], domain.moves[2]});
}

void resample(Backend& backend, const Raster& raster, const Pose& pose, const Domain& domain,
              Sampling results) {
  backend.launch(kernels::layers::resample({.gradient = results.gradients != nullptr}),
                 domain.region.size,
                 {placing_of(pose, domain), raster.size.x, raster.size.y, raster.wraps ? 1U : 0U},
                 {raster.texels, *results.values, results.gradients, domain.moves[0],
                  domain.moves[1], domain.moves[2]});
}

}  // namespace spindrift
