// What the views of noise have in common: its samples in a shared buffer, and a probe of them.
#pragma once

#include "simulations/noise/noise_simulation.h"
#include "views/view.h"

namespace spindrift {

class NoiseView : public View {
 public:
  void step(SimTime time) override { noise_.step(time, {Target::Form::samples, outputs_.written}); }
  [[nodiscard]] NoiseSimulation& simulation() final { return noise_; }
  [[nodiscard]] Probe* probe() final { return &probe_; }

 protected:
  explicit NoiseView(NoiseSimulation::LayoutOf layout_of) : noise_(layout_of) {}

  // If it throws, nothing has changed.
  void configure_noise(Backend& backend, const Settings& settings, Extent size);
  [[nodiscard]] const gl::Buffer& drawn() const { return outputs_.shared.front()->for_drawing(); }
  // After the pass that draws it.
  void probe_noise() { probe_.end(drawn(), noise_.items()); }

  NoiseSimulation noise_;
  Probe probe_;
};

}  // namespace spindrift
