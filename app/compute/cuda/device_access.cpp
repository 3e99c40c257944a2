#include "compute/cuda/device_access.h"

#include "core/error.h"

namespace spindrift::cuda {
namespace {

class PointerAccess final : public DeviceAccess {
 public:
  PointerAccess(Gpu gpu, Queue& queue) : gpu_(gpu), queue_(queue), event_(gpu) {
    CUDA_CALL(gpu, cuEventCreate, &event_.handle, without_timing);
  }

  [[nodiscard]] int device() const override { return gpu_.index(); }

  // Pinned and managed memory are the host's: results must be there when a call returns.
  [[nodiscard]] bool holds(const std::byte* address) const override {
    int type = 0;
    int is_managed = 0;
    int owner = 0;
    std::array asked{pointer_memory_type, pointer_is_managed, pointer_device};
    std::array<void*, 3> answers{&type, &is_managed, &owner};
    CUDA_CALL(gpu_, cuPointerGetAttributes, asked.size(), asked.data(), answers.data(), address);
    if (type != device_memory || is_managed != 0) return false;
    if (owner != device()) {
      throw InputError("that memory is on CUDA device {0}, and the backend on {1}; open cuda:{0}",
                       owner, device());
    }
    return true;
  }

  std::unique_ptr<Buffer> borrow(const std::byte* address, std::size_t bytes) override {
    auto buffer = std::make_unique<DeviceBuffer>(bytes);
    buffer->address =
        const_cast<std::byte*>(address);  // NOLINT(*-const-cast): an input is only read.
    return buffer;
  }

  [[nodiscard]] std::byte* lend(Buffer& buffer) const override { return address_of(buffer); }

  void set_stream(void* stream) override { callers_ = static_cast<Stream>(stream); }
  void follow_caller() override {
    order(callers_, queue_.stream());
    queue_.set_holding(true);
  }
  void lead_caller() override {
    queue_.set_holding(false);
    lead(callers_);
  }
  void lead(void* stream) override { order(queue_.stream(), static_cast<Stream>(stream)); }

 private:
  // A wait is for the event as it was last recorded, so one event serves every wait.
  void order(Stream first, Stream second) {
    CUDA_CALL(gpu_, cuEventRecord, event_.handle, first);
    CUDA_CALL(gpu_, cuStreamWaitEvent, second, event_.handle, 0);
  }

  Gpu gpu_;
  Queue& queue_;
  Stream callers_ = nullptr;
  OwnedEvent event_;
};

}  // namespace

std::unique_ptr<DeviceAccess> make_device_access(Gpu gpu, Queue& queue) {
  return std::make_unique<PointerAccess>(gpu, queue);
}

}  // namespace spindrift::cuda
