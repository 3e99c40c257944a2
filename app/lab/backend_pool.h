// The backends that a lab may use. Each is opened once, in the background.
#pragma once

#include <expected>

#include "compute/open.h"
#include "gl/worker.h"

namespace spindrift {

// A backend, or the reason that there is none.
using OpenedBackend = std::expected<std::shared_ptr<Backend>, std::string>;

class BackendPool {
 public:
  // `options` apply to the others.
  BackendPool(std::unique_ptr<Backend> first, BackendOptions options);

  [[nodiscard]] const BackendOptions& options() const { return options_; }
  // Starts to, unless that has been done.
  std::shared_future<OpenedBackend> open(BackendKind kind, Worker& worker);
  // Null until it has been opened.
  [[nodiscard]] const OpenedBackend* opened(BackendKind kind) const;
  // Makes it unavailable, and returns the best of the rest, if any. It waits for them to open.
  std::optional<BackendKind> give_up_on(BackendKind kind, const std::string& why, Worker& worker);

 private:
  BackendOptions options_;
  std::array<std::shared_future<OpenedBackend>, backend_kinds.size()> slots_;
  std::vector<std::shared_ptr<Backend>> failed_;  // Kept, since buffers and timers refer to them.
};

}  // namespace spindrift
