#include "simulations/noise/layered_noise.h"

#include <algorithm>

#include "core/error.h"
#include "declared/noise/compose.h"
#include "simulations/user/user_kernels.h"

namespace spindrift {
namespace {

static_assert(static_cast<uint>(Blend::multiply) == BLEND_MULTIPLY &&
              static_cast<uint>(Blend::smooth_min) == BLEND_SMOOTH_MIN &&
              static_cast<uint>(Blend::mix) == BLEND_MIX);

// The layers that count, from the bottom up. A mask with nothing above it is shown as it is only
// when it is all there is.
class ActiveLayers {
 public:
  explicit ActiveLayers(const NoiseStack& stack) {
    const auto is_solo = [](const Layer& layer) {
      return layer.present && layer.state == LayerState::solo;
    };
    const LayerState wanted =
        std::ranges::any_of(stack.layers, is_solo) ? LayerState::solo : LayerState::on;
    for (const Layer& layer : stack.layers) {
      if (layer.present && layer.state == wanted) layers_.at(count_++) = &layer;
    }
    while (count_ > 1 && layers_.at(count_ - 1)->blend == Blend::mask) --count_;
  }

  [[nodiscard]] std::span<const Layer* const> list() const { return {layers_.data(), count_}; }

 private:
  std::array<const Layer*, NoiseStack::most_layers> layers_{};
  std::size_t count_ = 0;
};

bool is_replaced(const NoiseParams& noise, const NoiseStack& stack) {
  return stack.kernel && &noise == &stack.layers[0].noise;
}

// The scale and shift that take one pair of values to another.
std::pair<float, float> line_through(glm::dvec2 from, glm::dvec2 to) {
  const double width = std::abs(from.y - from.x) < 1e-6 ? 1e-6 : from.y - from.x;
  const double scale = (to.y - to.x) / width;
  return {static_cast<float>(scale), static_cast<float>(to.x - from.x * scale)};
}

ComposeArgs compose_args(const Layer& layer, Extent size, uint mode) {
  ComposeArgs args{};
  args.width = size.x;
  args.height = size.y;
  args.mode = mode;
  std::tie(args.remap_scale, args.remap_shift) = line_through(layer.remap_from, layer.remap_to);
  args.curve = static_cast<float>((1 - layer.curve) / (1 + layer.curve));
  args.terraces = static_cast<float>(layer.terraces) / 2;
  args.terrace_height = layer.terraces > 0 ? 1 / args.terraces : 0;
  args.terrace_sharpness = static_cast<float>(layer.terrace_sharpness);
  args.lowest = static_cast<float>(std::min(layer.clamp.x, layer.clamp.y));
  args.highest = static_cast<float>(std::max(layer.clamp.x, layer.clamp.y));
  args.strength = static_cast<float>(layer.strength);
  if (mode == BLEND_SMOOTH_MIN || mode == BLEND_SMOOTH_MAX) {
    args.smoothness = static_cast<float>(layer.smoothness);
    args.inverse_smoothness = 1 / args.smoothness;
  }
  args.level_scale = 1;
  return args;
}

}  // namespace

void NoiseFrame::set_time(double time) {
  drift = stack.start.drift + time * stack.space.speed;
  seconds = stack.start.seconds + time;
}

void NoiseFrame::refine(std::int64_t samples, std::int64_t in_place_of) {
  // The origin becomes an offset, since scaled it would fall between samples.
  for (Layer& layer : stack.layers)
    layer.noise.offset += glm::dvec4(region.origin) * layer.noise.frequency;
  region.origin = {};
  // Whole loops go before they are scaled, so that each still ends on the bits that it began with.
  if (const double loop = stack.space.period_along(stack.space.dimensions - 1); loop > 0)
    drift = std::fmod(rounded_drift(drift), loop);
  drift *= static_cast<double>(samples) / static_cast<double>(in_place_of);
  stack.refine(samples, in_place_of);
}

Saturations LayeredNoise::saturations(Backend& backend, NoiseFrame frame) {
  Extent& size = frame.region.size;
  const std::int64_t longest = std::max({size.x, size.y, size.z});
  const std::int64_t side = std::min<std::int64_t>(longest, size.z > 1 ? 64 : 192);
  frame.refine(side, longest);
  for (std::uint32_t* each : {&size.x, &size.y, &size.z})
    *each = std::max<std::int64_t>(*each * side / longest, 1);
  frame.stack.levels = {-1, 1};

  Saturations found{};
  ScratchPool memory(backend);
  const ActiveLayers active(frame.stack);
  for (const Layer* layer : active.list()) {
    if (!layer->is_shaped()) continue;
    const std::size_t index = layer - frame.stack.layers.data();
    NoiseFrame alone = frame;
    for (Layer& each : alone.stack.layers) each.state = LayerState::muted;
    alone.stack.layers.at(index).state = LayerState::on;
    alone.stack.layers.at(index).terraces = 0;  // They are flat on purpose.
    const auto buffer = backend.allocate(size.volume() * sizeof(float));
    LayeredNoise(memory).fill(alone, *buffer);

    // A curve holds what is beyond -1 and 1 there, whatever the clamp.
    const double reach = layer->curve != 0 ? 1 : INFINITY;
    const double lowest = std::max(std::min(layer->clamp.x, layer->clamp.y), -reach) + 1e-6;
    const double highest = std::min(std::max(layer->clamp.x, layer->clamp.y), reach) - 1e-6;
    const double share = 1 / static_cast<double>(size.volume());
    for (const float value : read_all<float>(backend, *buffer)) {
      if (value < lowest) found.at(index).bottom += share;
      if (value > highest) found.at(index).top += share;
    }
  }
  return found;
}

std::vector<KernelId> LayeredNoise::kernels(const NoiseStack& stack) {
  // Composing is always compiled, so that no slider has to wait for it.
  std::vector<KernelId> ids{kernels::noise::compose({.gradient = false})};
  const ActiveLayers active(stack);
  if (stack.kernel) ids.push_back(user_kernel_id(stack.kernel, Role::field));
  for (const Layer* layer : active.list()) {
    if (!is_replaced(layer->noise, stack))
      FractalNoise::add_kernels(layer->noise, stack.space, ids);
  }
  return ids;
}

template <class Make>
void LayeredNoise::compose(const NoiseStack& stack, Extent size, Sampling results,
                           const Make& make) {
  const bool sloped = results.gradients != nullptr;
  const auto launch = [&](const ComposeArgs& args, Sampling target, Sampling layer, Sampling mask) {
    backend_.launch(kernels::noise::compose({.gradient = sloped}), size, args,
                    {.target = *target.values,
                     .values = layer.values,
                     .mask = mask.values,
                     .target_gradients = target.gradients,
                     .gradients = layer.gradients,
                     .mask_gradients = mask.gradients});
  };
  const ActiveLayers active(stack);
  const auto layers = active.list();
  const auto is_mask = [&](const Layer* layer) {
    return layer->blend == Blend::mask && layers.size() > 1;
  };
  if (layers.empty() || is_mask(layers.front()))
    launch(compose_args({}, size, BLEND_CLEAR), results, {}, {});

  Sampling mask;
  for (const Layer* layer : layers) {
    // The bottom layer and a mask are made where they will stay, so a plain noise is one pass.
    const Sampling target =
        is_mask(layer) ? scratch_for(memory_, "mask", 0, size.volume(), sloped) : results;
    const bool in_place = is_mask(layer) || layer == layers.front();
    const Sampling own =
        in_place ? target : scratch_for(memory_, "layer", 0, size.volume(), sloped);
    make(layer->noise, own);

    ComposeArgs args =
        compose_args(*layer, size, in_place ? BLEND_NONE : static_cast<uint>(layer->blend));
    args.masked = mask.values != nullptr ? 1 : 0;
    const bool levelled = layer == layers.back() && stack.levels != glm::dvec2(-1, 1);
    if (levelled)
      std::tie(args.level_scale, args.level_shift) = line_through(stack.levels, {-1, 1});
    if (!in_place) {
      launch(args, target, own, mask);
    } else if (layer->is_shaped() || levelled) {
      launch(args, target, {}, {});
    }
    mask = is_mask(layer) ? target : Sampling();
  }
}

void LayeredNoise::fill(const NoiseFrame& frame, Buffer& samples) {
  compose(frame.stack, frame.region.size, {&samples}, [&](const NoiseParams& noise, Sampling own) {
    if (is_replaced(noise, frame.stack)) {
      return UserField{frame.stack.kernel, noise, frame.seconds}.fill(memory_, frame.region,
                                                                      *own.values);
    }
    FractalNoise(memory_).fill(noise, frame.stack.space, frame.region, frame.drift, *own.values);
  });
}

void LayeredNoise::sample(const NoiseFrame& frame, const Points& points, Sampling results) {
  if (frame.stack.kernel && results.gradients != nullptr)
    throw InputError("a kernel's field has no gradients");
  if (points.count == 0) return;
  compose(frame.stack, {points.count}, results, [&](const NoiseParams& noise, Sampling own) {
    if (is_replaced(noise, frame.stack)) {
      return UserField{frame.stack.kernel, noise, frame.seconds}.sample(memory_, points,
                                                                        *own.values);
    }
    FractalNoise(memory_).sample(noise, frame.stack.space, points, frame.drift, own);
  });
}

}  // namespace spindrift
