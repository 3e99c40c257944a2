// Keeps the forces' error within what was asked for, by the errors of sampled bodies.
//
// What a tolerance for each node leads to depends on the system: in a sphere the nodes' errors
// cancel, and in a thin disc they add up.
#pragma once

#include <span>
#include <vector>

namespace spindrift {

class ErrorControl {
 public:
  enum class Verdict {
    sound,
    doubtful,  // It needs more errors of the same forces.
    changed    // The forces must be found again with the new tolerance.
  };

  // `accuracy` is the relative error that 99% of bodies must stay under.
  explicit ErrorControl(double accuracy);

  // The share of a body's acceleration that one node's error may be.
  [[nodiscard]] double tolerance() const { return tolerance_; }
  // What 99% of the last whole sample stayed under.
  [[nodiscard]] double measured() const { return measured_; }

  // Takes more errors that were made with the present tolerance. The first forces are doubtful
  // until they have had a whole sample.
  Verdict add(std::span<const double> errors);

 private:
  Verdict judge_whole_sample();
  // Returns whether it changed.
  bool scale_tolerance(double factor);

  double accuracy_, tolerance_, measured_ = 0;
  double suspicion_ = 0;
  int first_tries_left_ = 6;
  std::vector<double> sample_;
};

}  // namespace spindrift
