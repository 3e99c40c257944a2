// Runs the same frames on each backend in turn, and times those whose output is right.
#pragma once

#include <functional>

#include "compute/open.h"
#include "timing/comparison/comparison.h"

namespace spindrift {

struct Rules {
  glm::ivec2 size{1920, 1080};
  int rounds = 5;
  std::int64_t frames = 60;  // In each round.
  double seconds = 3;        // The most that one backend gets for one scene, compiling aside.
};

// It opens backends of its own, and uses the OpenGL context of the thread that makes it.
class ComparisonRunner {
 public:
  using Opener = std::function<std::unique_ptr<Backend>(BackendKind)>;
  // Is told the share that is done and whose turn it is, and returns false to stop.
  using Watcher = std::function<bool(double, BackendKind)>;

  // The CPU is opened whether or not it is among `kinds`, since it checks the others.
  ComparisonRunner(std::span<const BackendKind> kinds, const Opener& open, Rules rules);

  // Empty if it was stopped.
  std::optional<Comparison> run(const Workload& workload, const Watcher& watcher);

  // Each with its reason as its failure.
  [[nodiscard]] std::span<const Entry> unavailable() const { return unavailable_; }

 private:
  Rules rules_;
  std::shared_ptr<Backend> cpu_;
  std::vector<std::shared_ptr<Backend>> backends_;
  std::vector<Entry> unavailable_;
};

}  // namespace spindrift
