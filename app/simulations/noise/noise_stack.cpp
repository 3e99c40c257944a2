#include "simulations/noise/noise_stack.h"

#include <algorithm>
#include <functional>
#include <numeric>

#include "core/format.h"

namespace spindrift {
namespace {

Layer absent_layer(std::size_t index) {
  return {.noise = {.frequency = 0.008, .octaves = 4, .seed = static_cast<std::int64_t>(index)},
          .strength = 0.3};
}

// A fraction in its lowest terms, or else the nearest whose numerator a kernel's index can hold.
std::pair<std::int64_t, std::int64_t> simplified(std::int64_t numerator, std::int64_t denominator) {
  constexpr std::int64_t largest = 1 << 30;
  const std::int64_t common = std::gcd(numerator, denominator);
  if (numerator / common <= largest) return {numerator / common, denominator / common};
  const double value = static_cast<double>(numerator) / static_cast<double>(denominator);
  const double fewer = std::max(std::floor(largest / value), 1.0);
  return {std::min<std::int64_t>(std::llround(value * fewer), largest), std::llround(fewer)};
}

}  // namespace

void Layer::describe(Binder& binder, bool bottom, bool replaced) {
  static constexpr std::array<std::string_view, 3> states{"on", "muted", "solo"};
  constexpr Range wide{-16, 16, Scale::unbounded};

  binder.choice({"state", "State", "A muted layer is left out. If any are solo, only they count."},
                state, states);
  // Reordering can bring a mask to the bottom, where it still masks the next layer.
  binder.only_if(!bottom || blend == Blend::mask);
  binder.choice({"blend", "Blend",
                 "How it joins the layers below. A mask sets where the next layer applies."},
                blend, blend_names);
  binder.only_if(!bottom && blend != Blend::mask);
  binder.number({"strength", "Strength", "How much of the blend is applied."}, strength, {0, 1});
  binder.only_if(!bottom && (blend == Blend::smooth_min || blend == Blend::smooth_max));
  binder.number(
      {"smoothness", "Smoothness", "How near two values must be for a smooth blend to round them."},
      smoothness, {0.01, 2});
  noise.describe(binder, replaced);

  binder.numbers(
      {"remap_from", "Remap from", "The two values that are mapped to those of remap_to."},
      remap_from, wide);
  binder.numbers({"remap_to", "Remap to", "The two values that those of remap_from become."},
                 remap_to, wide);
  binder.number({"curve", "Curve", "Bends middle values down or up, after the remap."}, curve,
                {-0.95, 0.95});
  binder.number({"terraces", "Terraces", "How many steps lie between -1 and 1; 0 for none."},
                terraces, {0, 64});
  binder.only_if(terraces > 0);
  binder.number({"terrace_sharpness", "Sharpness", "How steep each terrace's edge is."},
                terrace_sharpness, {1, 32, Scale::logarithmic});
  binder.always();
  binder.numbers({"clamp", "Clamp", "The lowest and highest values of a shaped layer."}, clamp,
                 wide);
}

bool Layer::is_shaped() const {
  return remap_from != remap_to || curve != 0 || terraces > 0 || clamp != Layer().clamp;
}

void NoiseStart::describe(Binder& binder, bool has_kernel) {
  constexpr Range far{-1e15, 1e15, Scale::unbounded};
  binder.section("start", "Start");
  binder.numbers({"origin", "Origin", "The index of the first sample, along x and y."}, origin,
                 far);
  binder.number({"drift", "Drift", "How many samples the animation has already moved."}, drift,
                far);
  binder.only_if(has_kernel);
  binder.number({"time", "Time", "For your own kernel: the seconds that have already passed."},
                seconds, {0, 1e9, Scale::unbounded});
  binder.always();
}

NoiseStack::NoiseStack() {
  layers[0].present = true;
  for (std::size_t i = 1; i < most_layers; ++i) layers.at(i) = absent_layer(i);
}

std::string NoiseStack::section_key(std::size_t layer) {
  return layer == 0 ? "noise" : formatted("layer{}", layer + 1);
}

void NoiseStack::describe(Binder& binder) {
  binder.user_kernel(Role::field, kernel);
  binder.section(section_key(0), "Space");
  space.describe(binder);
  binder.section(section_key(0), "Layer 1");
  layers[0].describe(binder, true, static_cast<bool>(kernel));
  for (std::size_t i = 1; i < most_layers; ++i) {
    binder.optional_section(section_key(i), formatted("Layer {}", i + 1), layers.at(i).present);
    layers.at(i).describe(binder, false, false);
  }
  binder.section("output", "Output");
  binder.numbers({"levels", "Levels", "The two results of the stack that become -1 and 1."}, levels,
                 {-256, 256, Scale::unbounded});
  binder.number({"height", "Height",
                 "How many sample spacings high a value of 1 stands, in terrain and normal maps."},
                height, {0.1, 100000, Scale::logarithmic});
  start.describe(binder, static_cast<bool>(kernel));
}

std::size_t NoiseStack::close_gaps() {
  const auto gap =
      std::stable_partition(layers.begin(), layers.end(), std::mem_fn(&Layer::present));
  const std::size_t count = gap - layers.begin();
  for (std::size_t i = count; i < most_layers; ++i) layers.at(i) = absent_layer(i);
  return count;
}

void NoiseStack::add_layer() {
  const std::size_t count = close_gaps();
  if (count == most_layers) return;
  Layer& layer = layers.at(count);
  layer.present = true;
  // Finer than the bottom layer, and with a seed that no other has.
  layer.noise.frequency = layers[0].noise.frequency * 4;
  const auto seed_of = [](const Layer& each) { return each.noise.seed; };
  while (std::ranges::count(layers.begin(), layers.begin() + count, layer.noise.seed, seed_of) > 0)
    ++layer.noise.seed;
}

void NoiseStack::remove_layer(std::size_t index) {
  if (std::ranges::count_if(layers, &Layer::present) > 1) layers.at(index).present = false;
  close_gaps();
}

void NoiseStack::refine(std::int64_t samples, std::int64_t in_place_of) {
  const double factor = static_cast<double>(samples) / static_cast<double>(in_place_of);
  for (Layer& layer : layers) {
    if (layer.present) layer.noise.frequency /= factor;
  }
  for (int axis = 0; axis < 4; ++axis) {
    if (space.period[axis] == 0) continue;
    std::tie(space.period[axis], space.repeats[axis]) =
        simplified(space.period[axis] * samples, space.repeats[axis] * in_place_of);
  }
  space.speed *= factor;
  height *= factor;
  start.origin = glm::round(glm::dvec2(start.origin) * factor);
  start.drift *= factor;
}

void NoiseStack::fit_levels(glm::dvec2 range) {
  if (range.x >= range.y) return;
  // A hair wider, so that rounding clips neither end.
  range += glm::dvec2(-1e-5, 1e-5) * (range.y - range.x);
  levels = glm::mix(glm::dvec2(levels.x), glm::dvec2(levels.y), (range + 1.0) / 2.0);
}

}  // namespace spindrift
