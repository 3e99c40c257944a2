// Cuts a long run of steps into pieces, so that whoever waits for it can stop it or change it.
#pragma once

#include <algorithm>
#include <cmath>

#include "simulations/time.h"

namespace spindrift {

// The first piece is one step. Each later one is as long as the last suggests will fit the aim.
class Stride {
 public:
  struct Piece {
    SimTime time{};
    std::int64_t steps = 1;
  };

  explicit Stride(double aim_ms) : aim_ms_(aim_ms) {}

  // `step` is the time that one of the simulation's steps covers.
  [[nodiscard]] Piece next(SimTime left, SimTime step) const {
    const SimTime time = std::min(left, most_steps_ * step);
    return {time, std::max<std::int64_t>((time + step - SimTime(1)) / step, 1)};
  }

  void learn(const Piece& piece, double took_ms) {
    // A piece may have been quick by chance, so growth is limited.
    const double growth = aim_ms_ / std::max(took_ms, aim_ms_ / 8);
    most_steps_ =
        std::max<std::int64_t>(std::llround(growth * static_cast<double>(piece.steps)), 1);
  }

  void forget() { most_steps_ = 1; }

 private:
  double aim_ms_;
  std::int64_t most_steps_ = 1;
};

}  // namespace spindrift
