// What the files of the CUDA backend have in common.
#pragma once

#include "compute/backend.h"
#include "compute/cuda/api.h"

namespace spindrift::cuda {

// Throws an error that names the call.
void check(int status, std::string_view call);

// A device's primary context, which CUDA's runtime and so any caller's kernels use too. It is kept
// until the process ends.
class Gpu {
 public:
  explicit Gpu(int index);

  [[nodiscard]] int index() const { return index_; }
  // The current context is a property of the thread, so every call goes through this.
  const Driver* operator->() const {
    driver().cuCtxSetCurrent(context_);
    return &driver();
  }

 private:
  int index_;
  Context context_ = nullptr;
};

#define CUDA_CALL(gpu, name, ...) check((gpu)->name(__VA_ARGS__), #name)

// For example `Owned<Stream, &Driver::cuStreamDestroy_v2>`.
template <class Handle, auto release>
class Owned : NonMovable {
 public:
  explicit Owned(Gpu gpu) : gpu_(gpu) {}
  ~Owned() {
    if (handle != nullptr) (gpu_.operator->()->*release)(handle);
  }

  Handle handle = nullptr;

 private:
  Gpu gpu_;
};

using OwnedEvent = Owned<Event, &Driver::cuEventDestroy_v2>;

struct DeviceBuffer : Buffer {
  using Buffer::Buffer;
  Address address = nullptr;
};

inline std::byte* address_of(const Buffer& buffer) {
  return static_cast<std::byte*>(static_cast<const DeviceBuffer&>(buffer).address);
}

}  // namespace spindrift::cuda
