// Turns the user's seed into unrelated ones, the same on every platform.
#pragma once

#include <cstdint>

#include "params/schema.h"

namespace spindrift {

// SplitMix64, by Steele, Lea and Flood.
class Seeds {
 public:
  Seeds(std::int64_t seed, std::uint32_t stream)
      : state_(static_cast<std::uint64_t>(seed) << 32 | stream) {}

  std::uint32_t next() {
    std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return static_cast<std::uint32_t>(bits >> 32);
  }

  // In [0, 1).
  double next_fraction() { return next() * 0x1p-32; }

 private:
  std::uint64_t state_;
};

inline void describe_seed(Binder& binder, std::int64_t& seed) {
  binder.number({"seed", "Seed", "Picks one of many unrelated patterns."}, seed,
                {0, 4294967295.0, Scale::unbounded});
}

}  // namespace spindrift
