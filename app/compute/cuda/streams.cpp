#include "compute/cuda/streams.h"

namespace spindrift::cuda {

Streams::Streams(Gpu gpu) : gpu_(gpu), own_(gpu), end_(gpu) {
  CUDA_CALL(gpu, cuStreamCreate, &own_.handle, non_blocking);
  CUDA_CALL(gpu, cuEventCreate, &end_.handle, without_timing);
}

Stream Streams::current() {
  if (borrowed_) return *borrowed_;
  if (!is_own_latest_) lead(own_.handle);
  is_own_latest_ = true;
  return own_.handle;
}

void Streams::borrow(Stream stream) {
  lead(stream);
  borrowed_ = stream;
  is_own_latest_ = false;
}

// The stream has just taken a wait, so only a fault of the device can make this fail, and every
// later call reports that.
void Streams::give_back() noexcept {
  if (const auto stream = std::exchange(borrowed_, std::nullopt))
    gpu_->cuEventRecord(end_.handle, *stream);
}

// A wait is for the event as it was last recorded, so one event serves every wait.
void Streams::lead(Stream stream) {
  if (is_own_latest_) CUDA_CALL(gpu_, cuEventRecord, end_.handle, own_.handle);
  CUDA_CALL(gpu_, cuStreamWaitEvent, stream, end_.handle, 0);
}

}  // namespace spindrift::cuda
