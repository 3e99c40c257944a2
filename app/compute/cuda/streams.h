// Keeps a backend's work in order, whether it goes into its own stream or into a caller's.
#pragma once

#include <optional>

#include "compute/cuda/gpu.h"

namespace spindrift::cuda {

// Work on a caller's memory goes straight into the caller's stream. Passing from one stream to
// another and back would take longer than a small grid of noise does.
class Streams : NonMovable {
 public:
  explicit Streams(Gpu gpu);

  // Where the next piece of work goes.
  Stream current();
  // That stream is the current one until it is given back, and is not touched after that.
  void borrow(Stream stream);
  void give_back() noexcept;
  // That stream's later work waits for all of the backend's so far.
  void lead(Stream stream);

 private:
  Gpu gpu_;
  Owned<Stream, &Driver::cuStreamDestroy_v2> own_;
  OwnedEvent end_;  // After the latest work, unless that went into the backend's own stream.
  std::optional<Stream> borrowed_;
  bool is_own_latest_ = true;
};

}  // namespace spindrift::cuda
