#include "simulations/gravity/monitor.h"

#include <algorithm>

namespace spindrift {
namespace {

double share(double part, double whole) { return whole > 0 ? part / whole : 0; }

}  // namespace

Monitor::Monitor()
    : gauges_{{{"Energy drift", "The change in the total energy, as a share of it."},
               {"Momentum drift",
                "The change in the total momentum, over the mass times a typical speed."},
               {"Force error",
                "What 99% of the last 1024 sampled bodies stay under, against a direct sum."}}} {}

void Monitor::measure(BodyStore& store) {
  if (std::exchange(measured_at_, store.time()) == store.time()) return;
  const BodyStore::Totals now = store.totals();
  if (!first_) first_ = now;
  const double energy = first_->kinetic + first_->potential;
  // A system that is just bound has no energy to measure by, so half of its binding stands in.
  gauges_[0].add(share(now.kinetic + now.potential - energy,
                       std::max(std::abs(energy), -first_->potential / 2)));
  gauges_[1].add(share(glm::distance(now.momentum, first_->momentum),
                       std::sqrt(2 * now.mass * std::max(now.kinetic, -now.potential / 2))));
  gauges_[2].add(store.code().measured_error());
}

}  // namespace spindrift
