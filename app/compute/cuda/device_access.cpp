#include "compute/cuda/device_access.h"

namespace spindrift::cuda {
namespace {

class PointerAccess final : public DeviceAccess {
 public:
  PointerAccess(int device, cudaStream_t stream) : device_(device), own_(stream) {
    cudaEvent_t event = nullptr;
    CUDA_CALL(cudaEventCreateWithFlags, &event, cudaEventDisableTiming);
    event_.reset(event);
  }

  // Pinned and managed memory are the host's: results must be there when a call returns.
  [[nodiscard]] bool holds(const std::byte* address) const override {
    cudaPointerAttributes found{};
    CUDA_CALL(cudaPointerGetAttributes, &found, address);
    if (found.type != cudaMemoryTypeDevice) return false;
    if (found.device != device_) {
      throw InputError("that memory is on CUDA device {0}, and the backend on {1}; open cuda:{0}",
                       found.device, device_);
    }
    return true;
  }

  std::unique_ptr<Buffer> borrow(const std::byte* address, std::size_t bytes) override {
    auto buffer = std::make_unique<DeviceBuffer>(bytes);
    buffer->address =
        const_cast<std::byte*>(address);  // NOLINT(*-const-cast): an input is only read.
    return buffer;
  }

  void gather(const std::byte* first, std::size_t stride, std::size_t count, Buffer& to) override {
    CUDA_CALL(cudaMemcpy2DAsync, static_cast<DeviceBuffer&>(to).address, sizeof(float), first,
              stride, sizeof(float), count, cudaMemcpyDeviceToDevice, own_);
  }

  void set_stream(void* stream) override { callers_ = static_cast<cudaStream_t>(stream); }
  void follow_caller() override { order(callers_, own_); }
  void lead_caller() override { order(own_, callers_); }

 private:
  // A wait is for the event as it was last recorded, so one event serves every wait.
  void order(cudaStream_t first, cudaStream_t second) {
    CUDA_CALL(cudaEventRecord, event_.get(), first);
    CUDA_CALL(cudaStreamWaitEvent, second, event_.get(), 0);
  }

  int device_;
  cudaStream_t own_, callers_ = nullptr;
  Handle<cudaEvent_t, cudaEventDestroy> event_;
};

}  // namespace

std::unique_ptr<DeviceAccess> make_device_access(int device, cudaStream_t stream) {
  return std::make_unique<PointerAccess>(device, stream);
}

}  // namespace spindrift::cuda
