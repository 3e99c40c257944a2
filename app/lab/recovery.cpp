// How the lab goes on when a frame or a backend has failed.

#include "lab/lab.h"

namespace spindrift {
namespace {

// A device that is lost fails every call from then on.
bool responds(Backend& backend) {
  try {
    backend.finish();
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

std::string Lab::recover(const Error& failure) {
  // What was being prepared was for a request that is now withdrawn.
  if (preparing()) {
    run([this] { preparation_.wait(); });
    preparation_ = {};
  }
  if (const auto* stop = dynamic_cast<const KernelStopped*>(&failure)) return leave_kernel(*stop);
  if (responds(backend())) {
    if (backend().info().transfer != transfer_) {
      if (const auto events = try_now(*running_, false)) return *events;
    } else if (last_good_ && last_good_ != running_) {
      if (const auto events = try_now(*last_good_, false)) {
        refusal_ = failure.what();
        return *events;
      }
    }
  }
  return leave_backend(failure.what());
}

std::optional<std::string> Lab::try_now(const Setup& setup, bool afresh) {
  wanted_ = setup;
  restarts_done_ = restarts_asked_;
  if (afresh) restart();
  refusal_.reset();
  std::string events = update_now(asked_size_);
  return refusal_ ? std::nullopt : std::optional(std::move(events));
}

std::string Lab::leave_kernel(const KernelStopped& stop) {
  if (!may_leave_kernel_) throw KernelStopped("{}", stop.what());
  Setup next = *running_;
  const bool is_new = last_good_ && last_good_ != running_;
  if (is_new) {
    next = *last_good_;
  } else {
    const std::optional<Role> role = next.settings.schema().kernel_role;
    const auto earlier = std::exchange(earlier_kernel_, nullptr);
    next.settings.attach(earlier && earlier->has(*role) ? earlier : nullptr);
  }
  // Particles may have been left between two steps.
  const std::optional<std::string> events =
      try_now(next, !is_new || type_of(next.settings).has(Output::Kind::attribute));
  if (!events) throw KernelStopped("{}", stop.what());
  last_good_.reset();
  earlier_kernel_.reset();
  refusal_ = stop.what();
  return *events;
}

std::string Lab::leave_backend(std::string why) {
  Setup next = *running_;
  // A kernel that is too slow for a desktop's watchdog is the likeliest cause.
  const bool had_kernel = static_cast<bool>(next.settings.kernel());
  next.settings.attach(nullptr);
  while (true) {
    next.backend = give_up_on(next.backend, why);
    // The state moves with the scene if it can still be read.
    for (const bool afresh : {false, true}) {
      const std::optional<std::string> events = try_now(next, afresh);
      if (!events) continue;
      if (afresh) warnings_.emplace_back("The particles were lost, so the scene starts again");
      if (had_kernel) warnings_.emplace_back("Your kernel is off, in case it was the cause");
      last_good_.reset();
      return *events;
    }
    why = *take_refusal();
  }
}

BackendKind Lab::give_up_on(BackendKind kind, const std::string& why) {
  const std::string failure = formatted("{} failed: {}", name_of(kind), why);
  const auto next = may_switch_ ? backends_.give_up_on(kind, why, worker_) : std::nullopt;
  if (!next) throw Error("{}", failure);
  warnings_.push_back(formatted("{}. Going on with {}", failure, name_of(*next)));
  return *next;
}

}  // namespace spindrift
