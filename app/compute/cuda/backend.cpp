#include "compute/cuda/backend.h"

#include <tuple>

#include "compute/cuda/compiler.h"
#include "compute/cuda/device_access.h"
#include "compute/cuda/interop.h"
#include "core/error.h"
#include "gl/context.h"

namespace spindrift::cuda {
namespace {

struct DeviceKernel final : Kernel {
  DeviceKernel(Gpu gpu, const std::string& cubin) : module(gpu) {
    CUDA_CALL(gpu, cuModuleLoadData, &module.handle, cubin.data());
    CUDA_CALL(gpu, cuModuleGetFunction, &function, module.handle, "entry");
  }
  Owned<Module, &Driver::cuModuleUnload> module;
  Function function = nullptr;
};

struct OwnedBuffer final : DeviceBuffer {
  OwnedBuffer(Gpu gpu, Queue& owners_queue, std::size_t size)
      : DeviceBuffer(size), queue(owners_queue), memory(gpu) {
    // The driver refuses a size of zero.
    CUDA_CALL(gpu, cuMemAlloc_v2, &memory.handle, std::max<std::size_t>(size, 1));
    address = memory.handle;
  }
  // The driver frees memory after the launches that it has been given.
  ~OwnedBuffer() override { queue.submit_keeping_errors(); }

  Queue& queue;
  Owned<Address, &Driver::cuMemFree_v2> memory;
};

class EventTimestamp final : public Timestamp {
 public:
  EventTimestamp(Gpu gpu, Queue& queue) : gpu_(gpu), queue_(queue), event_(gpu) {
    CUDA_CALL(gpu, cuEventCreate, &event_.handle, 0);
  }

  void mark() override { CUDA_CALL(gpu_, cuEventRecord, event_.handle, queue_.stream()); }

  [[nodiscard]] bool reached() const override {
    const int status = gpu_->cuEventQuery(event_.handle);
    if (status != not_ready) check(status, "cuEventQuery");
    return status == success;
  }

  [[nodiscard]] double ms_since(const Timestamp& earlier) const override {
    float ms = 0;
    CUDA_CALL(gpu_, cuEventElapsedTime, &ms,
              static_cast<const EventTimestamp&>(earlier).event_.handle, event_.handle);
    return ms;
  }

 private:
  Gpu gpu_;
  Queue& queue_;
  OwnedEvent event_;
};

std::string version_text(int version) {
  return formatted("{}.{}", version / 1000, version % 1000 / 10);
}

std::string why_not_shared(int device, std::optional<int> gl_device) {
  if (gl_device) {
    return formatted("OpenGL draws on CUDA device {0}, not {1}; try --device {0}", *gl_device,
                     device);
  }
  return formatted("OpenGL draws on {}, which CUDA cannot share with; {}",
                   gl::current_driver().renderer, gl::how_to_draw_on_nvidia());
}

class CudaBackend final : public Backend {
 public:
  CudaBackend(BackendInfo info, Gpu gpu, int architecture)
      : Backend(std::move(info)),
        gpu_(gpu),
        architecture_(architecture),
        queue_(gpu),
        access_(make_device_access(gpu, queue_)) {
    const std::optional<int> gl_device = device_of_gl_context();
    if (gl_device == gpu.index()) {
      offer_interop(make_interop(gpu, queue_), Transfer::shared);
    } else if (gl::has_context()) {
      use_copy_path(why_not_shared(gpu.index(), gl_device));
    }
  }

  void enter_thread() override { std::ignore = gpu_.operator->(); }
  DeviceAccess* device_access() override { return access_.get(); }

  std::unique_ptr<Buffer> make_buffer(std::size_t bytes) override {
    return std::make_unique<OwnedBuffer>(gpu_, queue_, bytes);
  }

  [[nodiscard]] std::uint64_t free_memory() const override {
    std::size_t free = 0;
    std::size_t total = 0;
    CUDA_CALL(gpu_, cuMemGetInfo_v2, &free, &total);
    return free;
  }

  void clear(Buffer& buffer) override {
    CUDA_CALL(gpu_, cuMemsetD8Async, address_of(buffer), 0, buffer.bytes(), queue_.stream());
  }
  void write(Buffer& to, std::size_t offset, std::span<const std::byte> from) override {
    transfer(address_of(to) + offset, from.data(), from.size());
    finish();
  }
  void read(const Buffer& from, std::size_t offset, std::span<std::byte> to) override {
    transfer(to.data(), address_of(from) + offset, to.size());
    finish();
  }
  void copy(const Buffer& from, Buffer& to, std::size_t bytes) override {
    transfer(address_of(to), address_of(from), bytes);
  }

  std::unique_ptr<Timestamp> make_timestamp() override {
    return std::make_unique<EventTimestamp>(gpu_, queue_);
  }
  void finish() override { CUDA_CALL(gpu_, cuStreamSynchronize, queue_.stream()); }

 private:
  // The driver tells the direction from the addresses.
  void transfer(void* to, const void* from, std::size_t bytes) {
    if (bytes > 0) CUDA_CALL(gpu_, cuMemcpyAsync, to, from, bytes, queue_.stream());
  }

  std::unique_ptr<Kernel> compile(KernelId id) override {
    return std::make_unique<DeviceKernel>(gpu_, compile_cubin(id, architecture_));
  }

  void run(Kernel& kernel, const Launch& launch) override {
    queue_.launch(static_cast<DeviceKernel&>(kernel).function, launch,
                  kernel.id.declaration->written_slots);
  }

  Gpu gpu_;
  int architecture_;
  Queue queue_;
  std::unique_ptr<DeviceAccess> access_;
};

int count_devices() {
  const int version = driver_version();
  if (version == 0) throw Error("no NVIDIA driver is installed");
  if (version / 1000 < oldest_major) {
    throw Error("the NVIDIA driver supports CUDA {}, and {} is needed", version_text(version),
                oldest_major);
  }
  int count = 0;
  CUDA_CALL(&driver(), cuInit, 0);
  CUDA_CALL(&driver(), cuDeviceGetCount, &count);
  return count;
}

}  // namespace

// With several GPUs, only OpenGL can say which is wanted.
void start_driver(std::optional<int> device) try {
  if (count_devices() == 1 || device) Gpu{device.value_or(0)};  // NOLINT(*-unused-raii)
} catch (const Error&) {
  return;
}

std::unique_ptr<Backend> open(const BackendOptions& options) {
  const int count = count_devices();
  const int index = options.device.value_or(device_of_gl_context().value_or(0));
  require_device(BackendKind::cuda, index, count);

  int device = 0;
  int major = 0;
  int minor = 0;
  std::array<char, 256> name{};
  CUDA_CALL(&driver(), cuDeviceGet, &device, index);
  CUDA_CALL(&driver(), cuDeviceGetName, name.data(), name.size(), device);
  CUDA_CALL(&driver(), cuDeviceGetAttribute, &major, capability_major, device);
  CUDA_CALL(&driver(), cuDeviceGetAttribute, &minor, capability_minor, device);
  const int architecture = major * 10 + minor;
  require_compiler(architecture);
  BackendInfo info{
      .kind = BackendKind::cuda,
      .device = name.data(),
      .driver = formatted("CUDA {}, sm_{}", version_text(driver_version()), architecture),
      .gpu = true};
  return std::make_unique<CudaBackend>(std::move(info), Gpu(index), architecture);
}

}  // namespace spindrift::cuda
