// Runs a preset smaller than it is. Its settings stay whole, for saving and for exports.
#pragma once

#include <set>

#include "simulations/type.h"

namespace spindrift {

// Takes all of a scene's sizes down together, each by equal ratios towards its least.
struct Reduction {
  static constexpr int full = 16;

  // Where a preset starts.
  static Reduction smallest() { return {.level = 0, .measured = false}; }

  [[nodiscard]] Settings applied_to(Settings settings) const;
  // What a parameter runs at, if that is less than its setting.
  [[nodiscard]] std::optional<double> value_of(std::string_view key,
                                               const Settings& settings) const;
  [[nodiscard]] bool reduces(const Settings& settings) const;
  // A frame takes at most this long, in units that mean something only beside another level's.
  [[nodiscard]] double work(const Settings& settings) const;
  [[nodiscard]] double bytes(const Settings& settings) const;

  bool operator==(const Reduction&) const = default;

  int level = full;
  bool measured = true;                         // Whether the level suits the device.
  std::set<std::string, std::less<>> exempt{};  // The keys that the user has set.
};

// With another value for one of its sizes. Noise keeps its picture, in more or fewer samples.
Settings resized(Settings settings, std::string_view key, double value);

}  // namespace spindrift
