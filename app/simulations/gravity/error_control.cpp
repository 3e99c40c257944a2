#include "simulations/gravity/error_control.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

namespace spindrift {
namespace {

constexpr std::size_t whole_sample = 1024;

// As shares of the accuracy. A sample's 99th percentile is uncertain by about a tenth.
constexpr double aim = 0.72;
constexpr double lowest_kept = 0.6;
constexpr double highest_kept = 0.8;
// The 99.5th percentile over the 99th. A longer tail makes the 99th less certain.
constexpr double usual_tail = 1.3;

// The tolerance goes about as this power of the error.
constexpr double error_power = 1.6;
// Beyond the one the nodes' sizes set the error, and beyond the other a float's rounding.
constexpr double loosest = 0.1;
constexpr double tightest = 1e-8;

}  // namespace

// The first guess suits a Plummer sphere.
ErrorControl::ErrorControl(double accuracy)
    : accuracy_(accuracy), tolerance_(0.002 * std::pow(accuracy / 0.01, error_power)) {
  sample_.reserve(2 * whole_sample);
}

bool ErrorControl::scale_tolerance(double factor) {
  const double before =
      std::exchange(tolerance_, std::clamp(tolerance_ * factor, tightest, loosest));
  return tolerance_ != before;
}

// Page's cumulative sum: the log of the odds that 2.5% of the errors have been over the limit of
// late, against the 0.4% that is usual.
ErrorControl::Verdict ErrorControl::add(std::span<const double> errors) {
  sample_.insert(sample_.end(), errors.begin(), errors.end());
  for (const double error : errors)
    suspicion_ = std::max(suspicion_ + (error > accuracy_ ? 1.83 : -0.021), 0.0);
  if (suspicion_ > 6 && tolerance_ > tightest) {
    scale_tolerance(0.5);
    sample_.clear();
    suspicion_ = 2;
    return Verdict::changed;
  }
  if (sample_.size() >= whole_sample) return judge_whole_sample();
  const bool suspects = suspicion_ > 0 && tolerance_ > tightest;
  return suspects || first_tries_left_ > 0 ? Verdict::doubtful : Verdict::sound;
}

ErrorControl::Verdict ErrorControl::judge_whole_sample() {
  std::ranges::sort(sample_, std::greater());
  measured_ = sample_[sample_.size() / 100];
  const double by_tail = sample_[sample_.size() / 200] / usual_tail;
  const double share = std::clamp(by_tail, measured_, 2 * measured_) / accuracy_;
  sample_.clear();
  // Only at first, when the result is checked before it is used, may it loosen by much.
  const bool first = first_tries_left_ > 1;
  const double factor = std::pow(aim / std::max(share, 0.01), error_power);
  const bool changed = (share < lowest_kept || share > highest_kept) &&
                       scale_tolerance(std::clamp(factor, 0.25, first ? 3 : 1.15));
  first_tries_left_ = changed && first ? first_tries_left_ - 1 : 0;
  return changed && (first || share > 1) ? Verdict::changed : Verdict::sound;
}

}  // namespace spindrift
