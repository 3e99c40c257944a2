#include "simulations/noise/noise_simulation.h"

#include "simulations/noise/layer_source.h"
#include "simulations/noise/noise_grid.h"

namespace spindrift {

std::vector<KernelId> NoiseSimulation::kernels(const Settings& settings) {
  return LayeredNoise::kernels(settings.as<NoiseStack>());
}

Settings NoiseSimulation::resized(Settings settings, std::string_view key, double value) {
  auto stack = settings.as<NoiseStack>();
  stack.refine(std::llround(value), std::llround(settings.number(key)));
  // A parameter cannot hold a period that is not whole.
  for (int axis = 0; axis < 4; ++axis) {
    if (stack.space.period[axis] > 0)
      stack.space.period[axis] = std::max(std::llround(stack.space.period_along(axis)), 1LL);
  }
  settings = settings.with(stack);
  return with_number(std::move(settings), key, value);
}

void NoiseSimulation::configure(Backend& backend, const Settings& settings) {
  const auto stack = settings.as<NoiseStack>();
  const NoiseLayout layout = layout_of_(settings);
  std::optional<ScratchPool> fresh;
  if (!memory_ || &memory_->backend() != &backend || layout.size != frame_.region.size)
    fresh.emplace(backend);
  prepare_sources(fresh ? *fresh : *memory_, stack);
  if (fresh) memory_.emplace(std::move(*fresh));
  follow(stack, layout);
}

void NoiseSimulation::coast(const Settings& settings, SimTime time) {
  follow(settings.as<NoiseStack>(), layout_of_(settings));
  NoiseSimulation::step(time, {});
}

void NoiseSimulation::follow(const NoiseStack& stack, const NoiseLayout& layout) {
  const double finer = refinement(stack, layout.size.x);
  if (std::exchange(has_begun_, true)) turned_ = turned_ * finer + (layout.lead - lead_ * finer);

  // The drift is in samples. Keeping it the same in cells lets a zoom keep the pattern.
  if (stack.space.period[stack.space.dimensions - 1] == 0) {
    drift_.scale(frame_.stack.layers[0].noise.frequency / stack.layers[0].noise.frequency);
  } else {
    drift_.scale(finer);
  }
  drift_.set_rate(stack.space.speed);
  east_.scale(finer);
  south_.scale(finer);
  east_.set_rate(layout.velocity.x);
  south_.set_rate(layout.velocity.y);
  if (layout.is_anchored) {
    east_ = south_ = {};
    turned_ = {};
  }
  is_frozen_ = layout.is_frozen;
  if (is_frozen_) {
    drift_ = {};
    elapsed_ = {};
  }
  lead_ = layout.lead;
  frame_.scene = SceneExtent::of(layout.size);
  frame_.stack = stack;
  frame_.region.size = layout.size;
  place_frame();
}

double NoiseSimulation::refinement(const NoiseStack& stack, std::uint32_t width) const {
  const double finer = static_cast<double>(width) / frame_.region.size.x;
  const double zoom = frame_.stack.layers[0].noise.frequency / stack.layers[0].noise.frequency;
  return std::abs(zoom / finer - 1) < 1e-9 ? finer : 1;
}

void NoiseSimulation::place_frame() {
  const NoiseStart& start = frame_.stack.start;
  frame_.drift = start.drift + drift_.value();
  frame_.seconds = start.seconds + seconds(elapsed_);
  frame_.region.origin = {start.origin + glm::i64vec2(glm::floor(flown())), 0, 0};
}

void NoiseSimulation::step(SimTime time, const Target& target) {
  for (Drift* each : {&drift_, &east_, &south_}) each->advance(time);
  if (!is_frozen_) elapsed_ += time;
  place_frame();
  if (target.form == Target::Form::samples)
    LayeredNoise(*memory_).fill(frame_, *target.buffers.front());
}

Settings NoiseSimulation::starting_here(const Settings& whole) const {
  if (!has_begun_) return whole;
  auto stack = whole.as<NoiseStack>();
  const double finer = frame_.stack.layers[0].noise.frequency / stack.layers[0].noise.frequency;
  const NoiseLayout layout = layout_of_(whole);
  if (layout.is_frozen) return whole;
  if (!layout.is_anchored)
    stack.start.origin = glm::round(glm::dvec2(frame_.region.origin) * finer);
  stack.start.drift = frame_.drift * finer;
  if (stack.kernel) stack.start.seconds = frame_.seconds;
  return whole.with(stack);
}

NoiseFrame NoiseSimulation::frame_ahead(const Settings& settings, SimTime ahead) const {
  const auto stack = starting_here(settings).as<NoiseStack>();
  const NoiseLayout layout = layout_of_(settings);
  const glm::i64vec2 moved = glm::floor(layout.velocity * seconds(ahead));
  NoiseFrame frame{stack, {{stack.start.origin + moved, 0, 0}, layout.size}};
  frame.scene = SceneExtent::of(layout.size);
  frame.set_time(layout.is_frozen ? 0 : seconds(ahead));
  return frame;
}

std::unique_ptr<Grid> NoiseSimulation::grid(const Settings& settings, SimTime ahead) const {
  return std::make_unique<NoiseGrid>(frame_ahead(settings, ahead),
                                     layout_of_(settings).slice_index());
}

}  // namespace spindrift
