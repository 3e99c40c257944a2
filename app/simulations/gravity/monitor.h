// Follows how well a run keeps its energy and its momentum, and how true its forces are.
#pragma once

#include <optional>

#include "simulations/gravity/body_store.h"

namespace spindrift {

class Monitor {
 public:
  Monitor();

  // Drifts are from the first measurement.
  void measure(BodyStore& store);
  [[nodiscard]] std::span<const Gauge> gauges() const { return gauges_; }

 private:
  std::array<Gauge, 3> gauges_;
  std::optional<BodyStore::Totals> first_;
  std::optional<double> measured_at_;
};

}  // namespace spindrift
