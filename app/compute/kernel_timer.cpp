#include "compute/kernel_timer.h"

#include <algorithm>
#include <utility>

namespace spindrift {

KernelTimer::Frame::Frame(KernelTimer* timer) : timer_(timer) {
  if (timer_ != nullptr && timer_->collect()) timer_->backend_.timer_ = timer_;
}

KernelTimer::Frame::~Frame() {
  if (timer_ != nullptr) timer_->backend_.timer_ = nullptr;
}

void KernelTimer::begin_launch(std::string_view path) {
  if (in_flight_ == launches_.size()) {
    launches_.push_back({{}, backend_.make_timestamp(), backend_.make_timestamp()});
  }
  launches_[in_flight_].path = path;
  launches_[in_flight_].start->mark();
}

void KernelTimer::end_launch() { launches_[in_flight_++].end->mark(); }

bool KernelTimer::collect() {
  if (in_flight_ == 0) return true;
  if (!launches_[in_flight_ - 1].end->reached()) return false;
  for (const TimedLaunch& launch : std::span(launches_).first(std::exchange(in_flight_, 0))) {
    auto total = std::ranges::find(totals_, launch.path, &KernelTime::path);
    if (total == totals_.end()) total = totals_.insert(total, {launch.path});
    ++total->launches;
    total->ms += launch.end->ms_since(*launch.start);
  }
  ++frames_;
  return true;
}

void KernelTimer::take(std::vector<KernelTime>& times) {
  collect();
  if (frames_ == 0) return;
  times.clear();
  for (const KernelTime& total : totals_) {
    times.push_back({total.path, total.launches / frames_, total.ms / frames_});
  }
  std::ranges::sort(times, std::greater(), &KernelTime::ms);
  totals_.clear();
  frames_ = 0;
}

}  // namespace spindrift
