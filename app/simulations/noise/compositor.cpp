#include "simulations/noise/compositor.h"

#include <algorithm>

#include "declared/layers/compose.h"
#include "declared/layers/mask.h"
#include "declared/noise/accumulate.h"

namespace spindrift {
namespace {

static_assert(static_cast<uint>(Blend::divide) == BLEND_DIVIDE &&
              static_cast<uint>(Blend::smooth_min) == BLEND_SMOOTH_MIN &&
              static_cast<uint>(Blend::mix) == BLEND_MIX);

ComposeArgs compose_args(Extent size, uint mode, Rescale last) {
  ComposeArgs args{};
  args.width = size.x;
  args.height = size.y;
  args.mode = mode;
  args.level_scale = static_cast<float>(last.scale);
  args.level_shift = static_cast<float>(last.shift);
  return args;
}

ComposeArgs shaping(const Layer& layer, ComposeArgs args) {
  const Rescale remap = Rescale::through(layer.remap_from, layer.remap_to);
  args.absolute = layer.absolute ? 1 : 0;
  args.remap_scale = static_cast<float>(remap.scale);
  args.remap_shift = static_cast<float>(remap.shift);
  args.curve = static_cast<float>((1 - layer.curve) / (1 + layer.curve));
  args.terraces = static_cast<float>(layer.terraces) / 2;
  args.terrace_height = layer.terraces > 0 ? 1 / args.terraces : 0;
  args.terrace_sharpness = static_cast<float>(layer.terrace_sharpness);
  args.lowest = static_cast<float>(std::min(layer.clamp.x, layer.clamp.y));
  args.highest = static_cast<float>(std::max(layer.clamp.x, layer.clamp.y));
  return args;
}

void compose(Backend& backend, Extent size, const ComposeArgs& args, Sampling target,
             Sampling layer = {}, Sampling mask = {}) {
  backend.launch(kernels::layers::compose({.gradient = target.gradients != nullptr}), size, args,
                 {.target = *target.values,
                  .values = layer.values,
                  .mask = mask.values,
                  .target_gradients = target.gradients,
                  .gradients = layer.gradients,
                  .mask_gradients = mask.gradients});
}

}  // namespace

Rescale Rescale::through(glm::dvec2 from, glm::dvec2 to) {
  const double width = std::abs(from.y - from.x) < 1e-6 ? 1e-6 : from.y - from.x;
  const double scale = (to.y - to.x) / width;
  return {scale, to.x - from.x * scale};
}

std::vector<KernelId> Compositor::kernels() {
  return {kernels::layers::compose({.gradient = false}), kernels::layers::mask({.gradient = false}),
          kernels::noise::accumulate({.gradient = false})};
}

void Compositor::clear(Sampling target, double value) const {
  compose(backend_, size_, compose_args(size_, BLEND_CLEAR, {1, value}), target);
}

void Compositor::shape(const Layer& layer, Sampling target, Rescale last) const {
  if (!layer.is_shaped() && last == Rescale()) return;
  compose(backend_, size_, shaping(layer, compose_args(size_, BLEND_NONE, last)), target);
}

void Compositor::blend(const Layer& layer, Blend how, double strength, Sampling own, Sampling mask,
                       Sampling target, Rescale last) const {
  ComposeArgs args = shaping(layer, compose_args(size_, static_cast<uint>(how), last));
  args.masked = mask.values != nullptr ? 1 : 0;
  args.strength = static_cast<float>(strength);
  if (how == Blend::smooth_min || how == Blend::smooth_max) {
    args.smoothness = static_cast<float>(layer.smoothness);
    args.inverse_smoothness = 1 / args.smoothness;
  }
  compose(backend_, size_, args, target, own, mask);
}

void Compositor::mask(const Band& band, Sampling measure, Sampling second, bool narrows,
                      Sampling target) const {
  const auto steepness = [](double from, double to) {
    return static_cast<float>(1 / std::copysign(std::max(std::abs(to - from), 1e-12), to - from));
  };
  backend_.launch(kernels::layers::mask({.gradient = target.gradients != nullptr}), size_,
                  {.width = size_.x,
                   .height = size_.y,
                   .is_length = second.values != nullptr ? 1U : 0U,
                   .is_linear = band.is_linear ? 1U : 0U,
                   .narrows = narrows ? 1U : 0U,
                   .low = static_cast<float>(band.outer.x),
                   .opening = steepness(band.outer.x, band.inner.x),
                   .high = static_cast<float>(band.outer.y),
                   .closing = steepness(band.inner.y, band.outer.y)},
                  {*target.values, *measure.values, second.values, target.gradients,
                   measure.gradients, second.gradients});
}

}  // namespace spindrift
