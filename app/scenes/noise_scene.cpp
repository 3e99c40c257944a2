#include "scenes/noise_scene.h"

#include <algorithm>

namespace spindrift {

void NoiseScene::configure_noise(Backend& backend, const NoiseStack& stack, Extent size,
                                 std::size_t buffers) {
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
  }
  drift_.set_rate(stack.space.speed);
  view_.stack = stack;
  view_.region.size = size;
  probe_.invalidate();
}

void NoiseScene::compute_noise(SimTime time, glm::i64vec2 origin) {
  drift_.advance(time);
  view_.drift = drift_.value();
  view_.seconds = seconds(elapsed_ += time);
  view_.region.origin = {origin, 0, 0};
  noise_->fill(view_, buffer(0).for_kernels());
}

std::vector<KernelId> noise_kernels(const Settings& settings) {
  return LayeredNoise::kernels(settings.as<NoiseStack>());
}

NoiseView view_after(const NoiseStack& stack, Region region, SimTime time) {
  return {stack, region, seconds(time) * stack.space.speed, seconds(time)};
}

void coarsen(NoiseStack& stack, std::uint32_t& resolution, std::uint32_t most) {
  if (resolution <= most) return;
  stack.refine(static_cast<double>(most) / resolution);
  resolution = most;
}

}  // namespace spindrift
