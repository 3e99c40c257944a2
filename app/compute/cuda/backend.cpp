#include "compute/cuda/backend.h"

#include <cuda.h>

#include "compute/cuda/compiler.h"
#include "compute/cuda/device_access.h"
#include "compute/cuda/interop.h"
#include "core/format.h"
#include "core/system.h"
#include "gl/context.h"

namespace spindrift::cuda {
namespace {

// Loading machine code takes the driver's own API. The runtime's is linked in and does the rest.
struct DriverApi {
  SharedLibrary library{"libcuda.so.1"};

  SPINDRIFT_IMPORT(cuGetErrorString);
  SPINDRIFT_IMPORT(cuLaunchKernel);
  SPINDRIFT_IMPORT(cuModuleGetFunction);
  SPINDRIFT_IMPORT(cuModuleLoadData);
  SPINDRIFT_IMPORT(cuModuleUnload);
};

const DriverApi& driver() {
  static const DriverApi functions;
  return functions;
}

void check_driver(CUresult status, std::string_view call) {
  if (status == CUDA_SUCCESS) return;
  const char* text = "unknown error";
  driver().cuGetErrorString(status, &text);
  throw Error("{} failed: {} (CUDA error {})", call, text, static_cast<int>(status));
}

#define DRIVER_CALL(name, ...) check_driver(driver().name(__VA_ARGS__), #name)

void unload(CUmodule module) { driver().cuModuleUnload(module); }

struct DeviceKernel final : Kernel {
  explicit DeviceKernel(const std::string& cubin) {
    CUmodule loaded = nullptr;
    DRIVER_CALL(cuModuleLoadData, &loaded, cubin.data());
    module.reset(loaded);
    DRIVER_CALL(cuModuleGetFunction, &function, loaded, "entry");
  }
  Handle<CUmodule, unload> module;
  CUfunction function = nullptr;
};

struct OwnedBuffer final : DeviceBuffer {
  explicit OwnedBuffer(std::size_t size) : DeviceBuffer(size) {
    CUDA_CALL(cudaMalloc, &address, size);
  }
  ~OwnedBuffer() override { cudaFree(address); }
};

std::byte* address_of(const Buffer& buffer) {
  return static_cast<std::byte*>(static_cast<const DeviceBuffer&>(buffer).address);
}

class Event final : public Timestamp {
 public:
  explicit Event(cudaStream_t stream) : stream_(stream) {
    cudaEvent_t event = nullptr;
    CUDA_CALL(cudaEventCreate, &event);
    event_.reset(event);
  }

  void mark() override { CUDA_CALL(cudaEventRecord, event_.get(), stream_); }

  [[nodiscard]] bool reached() const override {
    const cudaError_t status = cudaEventQuery(event_.get());
    if (status != cudaErrorNotReady) check(status, "cudaEventQuery");
    return status == cudaSuccess;
  }

  [[nodiscard]] double ms_since(const Timestamp& earlier) const override {
    float ms = 0;
    CUDA_CALL(cudaEventElapsedTime, &ms, static_cast<const Event&>(earlier).event_.get(),
              event_.get());
    return ms;
  }

 private:
  cudaStream_t stream_;
  Handle<cudaEvent_t, cudaEventDestroy> event_;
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
                   gl::current_driver().renderer, offload_advice);
}

class CudaBackend final : public Backend {
 public:
  CudaBackend(BackendInfo info, int device, int architecture)
      : Backend(std::move(info)), device_(device), architecture_(architecture) {
    select();
    cudaStream_t stream = nullptr;
    CUDA_CALL(cudaStreamCreateWithFlags, &stream, cudaStreamNonBlocking);
    stream_.reset(stream);
    access_ = make_device_access(device, stream);

    const std::optional<int> gl_device = device_of_gl_context();
    if (gl_device == device) {
      offer_interop(make_interop(stream), Transfer::shared);
    } else if (gl::has_context()) {
      use_copy_path(why_not_shared(device, gl_device));
    }
  }

  void enter_thread() override { select(); }
  DeviceAccess* device_access() override { return access_.get(); }

  std::unique_ptr<Buffer> make_buffer(std::size_t bytes) override {
    select();
    return std::make_unique<OwnedBuffer>(bytes);
  }

  [[nodiscard]] std::uint64_t free_memory() const override {
    select();
    std::size_t free = 0;
    std::size_t total = 0;
    CUDA_CALL(cudaMemGetInfo, &free, &total);
    return free;
  }

  void clear(Buffer& buffer) override {
    CUDA_CALL(cudaMemsetAsync, address_of(buffer), 0, buffer.bytes(), stream_.get());
  }
  void write(Buffer& to, std::size_t offset, std::span<const std::byte> from) override {
    transfer(address_of(to) + offset, from.data(), from.size(), cudaMemcpyHostToDevice);
    finish();
  }
  void read(const Buffer& from, std::size_t offset, std::span<std::byte> to) override {
    transfer(to.data(), address_of(from) + offset, to.size(), cudaMemcpyDeviceToHost);
    finish();
  }
  void copy(const Buffer& from, Buffer& to, std::size_t bytes) override {
    transfer(address_of(to), address_of(from), bytes, cudaMemcpyDeviceToDevice);
  }

  std::unique_ptr<Timestamp> make_timestamp() override {
    select();
    return std::make_unique<Event>(stream_.get());
  }
  void finish() override { CUDA_CALL(cudaStreamSynchronize, stream_.get()); }

 private:
  // The current device is a property of the thread. Every thread makes something before it does
  // anything else, so the calls that make things select it.
  void select() const { CUDA_CALL(cudaSetDevice, device_); }

  void transfer(void* to, const void* from, std::size_t bytes, cudaMemcpyKind direction) {
    CUDA_CALL(cudaMemcpyAsync, to, from, bytes, direction, stream_.get());
  }

  std::unique_ptr<Kernel> compile(KernelId id) override {
    select();
    return std::make_unique<DeviceKernel>(compile_cubin(id, architecture_));
  }

  void run(Kernel& kernel, const Launch& launch) override {
    Extent extent = launch.extent;
    std::array<void*, max_launch_buffers> addresses{};
    std::array<void*, 2 + max_launch_buffers> parameters{
        &extent, const_cast<std::byte*>(launch.args.data())};  // NOLINT(*-const-cast): only read.
    for (std::size_t slot = 0; slot < launch.buffers.size(); ++slot) {
      if (launch.buffers[slot] != nullptr) addresses[slot] = address_of(*launch.buffers[slot]);
      parameters[2 + slot] = &addresses[slot];
    }
    DRIVER_CALL(cuLaunchKernel, static_cast<DeviceKernel&>(kernel).function, launch.groups(),
                extent.y, extent.z, launch.group_size, 1, 1, 0, stream_.get(), parameters.data(),
                nullptr);
  }

  int device_;
  int architecture_;
  Handle<cudaStream_t, cudaStreamDestroy> stream_;
  std::unique_ptr<DeviceAccess> access_;
};

}  // namespace

// With several GPUs, only OpenGL can say which is wanted.
void start_driver(std::optional<int> device) {
  int count = 0;
  if (cudaGetDeviceCount(&count) != cudaSuccess || (!device && count != 1)) return;
  if (cudaSetDevice(device.value_or(0)) == cudaSuccess) cudaFree(nullptr);
}

std::unique_ptr<Backend> open(const BackendOptions& options) {
  int driver_version = 0;
  cudaDriverGetVersion(&driver_version);
  if (driver_version == 0) throw Error("no NVIDIA driver is installed");
  if (driver_version / 1000 < CUDART_VERSION / 1000) {
    throw Error("the NVIDIA driver supports CUDA {}, and this build needs {}",
                version_text(driver_version), version_text(CUDART_VERSION));
  }
  int count = 0;
  CUDA_CALL(cudaGetDeviceCount, &count);
  const int device = options.device.value_or(device_of_gl_context().value_or(0));
  require_device(BackendKind::cuda, device, count);

  cudaDeviceProp properties{};
  CUDA_CALL(cudaGetDeviceProperties, &properties, device);
  const int architecture = properties.major * 10 + properties.minor;
  require_compiler(architecture);
  BackendInfo info{
      .kind = BackendKind::cuda,
      .device = properties.name,
      .driver = formatted("CUDA {}, sm_{}", version_text(driver_version), architecture),
      .gpu = true};
  return std::make_unique<CudaBackend>(std::move(info), device, architecture);
}

}  // namespace spindrift::cuda
