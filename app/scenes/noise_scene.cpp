#include "scenes/noise_scene.h"

#include <algorithm>

namespace spindrift {

void NoiseScene::configure_noise(Backend& backend, const NoiseStack& stack, Extent size,
                                 std::size_t buffers) {
  const double finer = refinement(stack, size.x);
  const auto suits = [&](const SharedBuffer* each) { return each->suits(backend); };
  if (shared_.empty() || !std::ranges::all_of(shared_, suits) || size != view_.region.size) {
    std::vector<std::unique_ptr<SharedBuffer>> made(buffers);
    for (auto& each : made)
      each = std::make_unique<SharedBuffer>(backend, size.volume() * sizeof(float));
    buffers_ = std::move(made);
    shared_.clear();
    for (const auto& each : buffers_) shared_.push_back(each.get());
    noise_.emplace(backend);
  }
  // The drift is in samples. Keeping it the same in cells lets a zoom keep the pattern.
  if (stack.space.period[stack.space.dimensions - 1] == 0) {
    drift_.scale(view_.stack.layers[0].noise.frequency / stack.layers[0].noise.frequency);
  } else {
    drift_.scale(finer);
  }
  drift_.set_rate(stack.space.speed);
  view_.stack = stack;
  view_.region.size = size;
  probe_.invalidate();
  stepped_ = false;
}

double NoiseScene::refinement(const NoiseStack& stack, std::uint32_t width) const {
  const double finer = static_cast<double>(width) / view_.region.size.x;
  const double zoom = view_.stack.layers[0].noise.frequency / stack.layers[0].noise.frequency;
  return std::abs(zoom / finer - 1) < 1e-9 ? finer : 1;
}

void NoiseScene::compute_noise(SimTime time, glm::i64vec2 moved) {
  const NoiseStart& start = view_.stack.start;
  drift_.advance(time);
  view_.drift = start.drift + drift_.value();
  view_.seconds = start.seconds + seconds(elapsed_ += time);
  view_.region.origin = {start.origin + moved, 0, 0};
  noise_->fill(view_, buffer(0).for_kernels());
  stepped_ = true;
}

Settings NoiseScene::starting_here(const Settings& whole) const {
  if (!stepped_) return whole;
  auto stack = whole.as<NoiseStack>();
  const double finer = view_.stack.layers[0].noise.frequency / stack.layers[0].noise.frequency;
  stack.start.origin = glm::round(glm::dvec2(view_.region.origin) * finer);
  stack.start.drift = view_.drift * finer;
  if (stack.kernel) stack.start.seconds = view_.seconds;
  return whole.with(stack);
}

std::vector<KernelId> noise_kernels(const Settings& settings) {
  return LayeredNoise::kernels(settings.as<NoiseStack>());
}

NoiseView view_after(const NoiseStack& stack, Extent size, SimTime time, glm::i64vec2 moved) {
  NoiseView view{stack, {{stack.start.origin + moved, 0, 0}, size}};
  view.set_time(seconds(time));
  return view;
}

}  // namespace spindrift
