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

// A, B and so on, which stay apt when layers move.
void name_the_nameless(std::span<Layer> layers) {
  int tried = 0;
  for (Layer& layer : layers) {
    for (; layer.name.empty(); ++tried) {
      const std::string name(1 + tried / 26, static_cast<char>('A' + tried % 26));
      if (!std::ranges::contains(layers, name, &Layer::name)) layer.name = name;
    }
  }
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

void NoiseStart::describe(Binder& binder, bool has_kernel) {
  constexpr Range far{-1e15, 1e15, Scale::unbounded};
  binder.section("start", "Start");
  binder.numbers({"origin", "Origin", "The index of the first sample, along x and y.", "xy"},
                 origin, far);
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
  // Whether the kernel takes the bottom layer's place depends on those above it.
  const auto describe_bottom = [&](bool replaced) {
    binder.section(section_key(0), "Layer 1");
    layers[0].describe(binder, true, replaced);
  };
  describe_bottom(false);
  for (std::size_t i = 1; i < most_layers; ++i) {
    if (binder.optional_section(section_key(i), formatted("Layer {}", i + 1), layers.at(i).present))
      layers.at(i).describe(binder, false, false);
  }
  if (source_of(layers[0]) != layers[0].source) describe_bottom(true);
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

LayerSource NoiseStack::source_of(const Layer& layer) const {
  const auto asks = [](const Layer& each) {
    return each.present && each.source == LayerSource::kernel;
  };
  const bool replaced = kernel && &layer == layers.data() && std::ranges::none_of(layers, asks);
  return replaced ? LayerSource::kernel : layer.source;
}

const Layer* NoiseStack::referred_to(std::string_view name) const {
  if (name.empty()) return nullptr;
  const auto found = std::ranges::find_if(layers, [&](const Layer& each) {
    return each.present && each.state != LayerState::muted && each.name == name;
  });
  return found != layers.end() ? &*found : nullptr;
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
  name_the_nameless(std::span(layers).first(count + 1));
}

void NoiseStack::duplicate_layer(std::size_t index) {
  Layer copy = layers.at(index);
  const std::size_t place = std::ranges::count_if(std::span(layers).first(index), &Layer::present);
  const std::size_t count = close_gaps();
  if (count == most_layers) return;
  copy.name.clear();
  layers.at(count) = std::move(copy);
  move_layer(count, place + 1);
  name_the_nameless(std::span(layers).first(count + 1));
}

// Both count only the layers that are present.
void NoiseStack::move_layer(std::size_t from, std::size_t to) {
  close_gaps();
  const auto at = [&](std::size_t index) { return layers.begin() + index; };
  from < to ? std::rotate(at(from), at(from + 1), at(to + 1))
            : std::rotate(at(to), at(from), at(from + 1));
}

void NoiseStack::remove_layer(std::size_t index) {
  if (std::ranges::count_if(layers, &Layer::present) > 1) layers.at(index).present = false;
  close_gaps();
}

void NoiseStack::refine(std::int64_t samples, std::int64_t in_place_of) {
  const double factor = static_cast<double>(samples) / static_cast<double>(in_place_of);
  for (Layer& layer : layers) {
    if (!layer.present) continue;
    layer.noise.frequency /= factor;
    layer.masking.reach *= factor;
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
