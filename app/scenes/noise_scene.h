// What the scenes of noise have in common: a stack of layers, computed into a shared buffer.
#pragma once

#include <optional>

#include "engine/layered_noise.h"
#include "render/probe.h"
#include "scenes/scene.h"

namespace spindrift {

class NoiseScene : public Scene {
 public:
  [[nodiscard]] std::span<SharedBuffer* const> shared_buffers() const override { return shared_; }
  [[nodiscard]] std::int64_t items() const override {
    return static_cast<std::int64_t>(view_.region.size.volume());
  }

  // What the last step computed.
  [[nodiscard]] const NoiseView& view() const { return view_; }
  // The settings that it runs, perhaps reduced, made to start at this place and moment.
  [[nodiscard]] Settings starting_here(const Settings& whole) const;
  // Of a volume of that depth, the one that stands for it in a flat picture.
  [[nodiscard]] virtual std::uint32_t slice(std::uint32_t /*depth*/) const { return 0; }
  [[nodiscard]] Probe& probe() { return probe_; }

 protected:
  // Makes `buffers` shared buffers of four bytes a sample. If it throws, nothing has changed.
  void configure_noise(Backend& backend, const NoiseStack& stack, Extent size, std::size_t buffers);
  // How many times as many samples these put across the present picture; 1 if it is another.
  [[nodiscard]] double refinement(const NoiseStack& stack, std::uint32_t width) const;
  // Into the first buffer. The grid has `moved` that many samples from its start.
  void compute_noise(SimTime time, glm::i64vec2 moved = {});
  // After the pass that draws it.
  void probe_noise() { probe_.end(buffer(0).for_drawing(), view_.region.size.volume()); }

  [[nodiscard]] SharedBuffer& buffer(std::size_t index) const { return *buffers_.at(index); }
  [[nodiscard]] LayeredNoise& noise() { return *noise_; }

 private:
  NoiseView view_;
  Drift drift_;
  SimTime elapsed_{};
  bool stepped_ = false;  // Since it was last configured.
  std::optional<LayeredNoise> noise_;
  std::vector<std::unique_ptr<SharedBuffer>> buffers_;
  std::vector<SharedBuffer*> shared_;
  Probe probe_;
};

std::vector<KernelId> noise_kernels(const Settings& settings);

// What a scene that has run for `time` since it began would show.
NoiseView view_after(const NoiseStack& stack, Extent size, SimTime time, glm::i64vec2 moved = {});

}  // namespace spindrift
