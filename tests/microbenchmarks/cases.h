// The pieces of work that the benchmark times.
#pragma once

#include <functional>
#include <vector>

#include "compute/backend.h"
#include "core/text.h"
#include "params/settings.h"

namespace spindrift::bench {

using Work = std::function<void()>;

struct Case {
  std::string_view name;
  std::function<Work(Backend&)> prepare;
  double h100_target_ms = 0;
  // Work whose cost changes as it goes is timed once, this many times over from its start.
  int whole_run = 0;
};

// Parameters without a scene around them.
template <class Params>
struct Bare : Params {
  static constexpr std::string_view scene = "bench";
};

// `assignments` are "key=value", with spaces between them.
template <class Params>
Params params_with(std::string_view assignments) {
  Settings settings(schema_of<Bare<Params>>());
  for (const std::string_view assignment : split(assignments, ' ')) {
    if (!assignment.empty()) settings.assign(assignment);
  }
  return settings.as<Params>();
}

void add_noise_cases(std::vector<Case>& cases);
void add_particle_cases(std::vector<Case>& cases);
void add_gravity_cases(std::vector<Case>& cases);
void add_primitive_cases(std::vector<Case>& cases);

}  // namespace spindrift::bench
