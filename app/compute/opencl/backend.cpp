#include "compute/opencl/backend.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>
#include <vector>

#include "compute/kernel_source.h"
#include "compute/opencl/interop.h"
#include "core/error.h"
#include "core/text.h"

namespace spindrift::opencl {
namespace {

struct Device {
  cl_platform_id platform;
  cl_device_id id;

  template <class Value>
  [[nodiscard]] Value number(cl_device_info what) const {
    Value value{};
    api().clGetDeviceInfo(id, what, sizeof value, &value, nullptr);
    return value;
  }
  [[nodiscard]] std::string text(cl_device_info what) const {
    return std::string(trim(info_text(api().clGetDeviceInfo, id, what)));
  }
  [[nodiscard]] bool gpu() const {
    return (number<cl_device_type>(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) != 0;
  }
};

std::vector<Device> all_devices() {
  constexpr cl_uint most = 32;
  std::array<cl_platform_id, most> platforms{};
  cl_uint platform_count = 0;
  api().clGetPlatformIDs(most, platforms.data(), &platform_count);

  std::vector<Device> devices;
  for (cl_platform_id platform : std::span(platforms).first(std::min(platform_count, most))) {
    std::array<cl_device_id, most> ids{};
    cl_uint count = 0;
    api().clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, most, ids.data(), &count);
    for (cl_device_id id : std::span(ids).first(std::min(count, most))) {
      devices.push_back({platform, id});
    }
  }
  std::stable_partition(devices.begin(), devices.end(), std::mem_fn(&Device::gpu));
  return devices;
}

struct DeviceKernel final : Kernel {
  Program program;
  Function function;
};

class Marker final : public Timestamp {
 public:
  explicit Marker(cl_command_queue queue) : queue_(queue) {}

  void mark() override {
    cl_event event = nullptr;
    CL_CALL(clEnqueueMarkerWithWaitList, queue_, 0, nullptr, &event);
    event_.reset(event);
    CL_CALL(clFlush, queue_);
  }

  [[nodiscard]] bool reached() const override {
    cl_int status = CL_QUEUED;
    CL_CALL(clGetEventInfo, event_.get(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status,
            nullptr);
    if (status < 0) check(status, "a queued command");
    return status == CL_COMPLETE;
  }

  [[nodiscard]] double ms_since(const Timestamp& earlier) const override {
    return static_cast<double>(time() - static_cast<const Marker&>(earlier).time()) * 1e-6;
  }

 private:
  [[nodiscard]] cl_long time() const {
    cl_long nanoseconds = 0;
    CL_CALL(clGetEventProfilingInfo, event_.get(), CL_PROFILING_COMMAND_END, sizeof nanoseconds,
            &nanoseconds, nullptr);
    return nanoseconds;
  }

  cl_command_queue queue_;
  Event event_;
};

void enqueue(cl_command_queue queue, const DeviceKernel& kernel, cl_mem args, const Launch& launch,
             cl_uint width) {
  cl_kernel function = kernel.function.get();
  CL_CALL(clSetKernelArg, function, 0, sizeof width, &width);
  CL_CALL(clSetKernelArg, function, 1, sizeof(cl_mem), &args);
  for (cl_uint slot = 0; slot < launch.buffers.size(); ++slot) {
    cl_mem memory = launch.buffers[slot] != nullptr ? memory_of(*launch.buffers[slot]) : nullptr;
    CL_CALL(clSetKernelArg, function, slot + 2, sizeof(cl_mem), &memory);
  }
  const std::array<std::size_t, 3> local{launch.group_size, 1, 1};
  const std::array<std::size_t, 3> global{std::size_t{launch.groups()} * launch.group_size,
                                          launch.extent.y, launch.extent.z};
  CL_CALL(clEnqueueNDRangeKernel, queue, function, 3, nullptr, global.data(), local.data(), 0,
          nullptr, nullptr);
}

class OpenClBackend final : public Backend {
 public:
  OpenClBackend(Device device, bool try_sharing)
      : Backend({.kind = BackendKind::opencl,
                 .device = device.text(CL_DEVICE_NAME),
                 .driver = formatted("{}, driver {}", device.text(CL_DEVICE_VERSION),
                                     device.text(CL_DRIVER_VERSION)),
                 .gpu = device.gpu()}),
        device_(device) {
    try {
      if (try_sharing) context_ = sharing_context(device.platform, device.id);
    } catch (const Error& error) {
      use_copy_path(error.what());
    }
    const bool sharing = context_ != nullptr;
    if (!sharing) {
      context_.reset(CL_CREATE(clCreateContext, nullptr, 1, &device.id, nullptr, nullptr));
    }
    queue_ = make_queue();
    args_ = make_memory(max_args_bytes);
    if (sharing) offer_interop(make_interop(context_.get(), queue_.get()), Transfer::shared);
  }
  ~OpenClBackend() override { api().clFinish(queue_.get()); }

  std::unique_ptr<Buffer> make_buffer(std::size_t bytes) override {
    return std::make_unique<DeviceBuffer>(make_memory(bytes).release(), bytes);
  }

  // OpenCL cannot say how much is free.
  [[nodiscard]] std::uint64_t free_memory() const override {
    const auto total = device_.number<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE);
    const std::uint64_t left = total - std::min<std::uint64_t>(memory_in_use(), total);
    return info().gpu ? left : std::min(left, available_memory());
  }

  void clear(Buffer& buffer) override {
    constexpr cl_uint zero = 0;
    CL_CALL(clEnqueueFillBuffer, queue_.get(), memory_of(buffer), &zero, sizeof zero, 0,
            buffer.bytes(), 0, nullptr, nullptr);
  }
  void write(Buffer& to, std::size_t offset, std::span<const std::byte> from) override {
    CL_CALL(clEnqueueWriteBuffer, queue_.get(), memory_of(to), CL_TRUE, offset, from.size(),
            from.data(), 0, nullptr, nullptr);
  }
  void read(const Buffer& from, std::size_t offset, std::span<std::byte> to) override {
    CL_CALL(clEnqueueReadBuffer, queue_.get(), memory_of(from), CL_TRUE, offset, to.size(),
            to.data(), 0, nullptr, nullptr);
  }
  void copy(const Buffer& from, Buffer& to, std::size_t bytes) override {
    CL_CALL(clEnqueueCopyBuffer, queue_.get(), memory_of(from), memory_of(to), 0, 0, bytes, 0,
            nullptr, nullptr);
  }

  std::unique_ptr<Timestamp> make_timestamp() override {
    return std::make_unique<Marker>(queue_.get());
  }
  void finish() override { CL_CALL(clFinish, queue_.get()); }

 private:
  // A write that does not block reads host memory later, so each launch's arguments wait in one.
  struct Staged {
    std::array<std::byte, max_args_bytes> bytes{};
    Event written;
  };

  [[nodiscard]] Queue make_queue() const {
    return Queue(
        CL_CREATE(clCreateCommandQueue, context_.get(), device_.id, CL_QUEUE_PROFILING_ENABLE));
  }
  [[nodiscard]] Memory make_memory(std::size_t bytes) const {
    return Memory(CL_CREATE(clCreateBuffer, context_.get(), CL_MEM_READ_WRITE, bytes, nullptr));
  }

  // A device limits the size of a group, and may allow less for a kernel with many registers.
  std::unique_ptr<Kernel> compile(KernelId id) override {
    std::size_t most = device_.number<std::size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE);
    while (true) {
      id.group_size = std::min<std::size_t>(id.group_size, std::bit_floor(most));
      std::unique_ptr<DeviceKernel> kernel = build(id);
      CL_CALL(clGetKernelWorkGroupInfo, kernel->function.get(), device_.id,
              CL_KERNEL_WORK_GROUP_SIZE, sizeof most, &most, nullptr);
      if (most < id.group_size) continue;
      warm_up(*kernel);
      return kernel;
    }
  }

  [[nodiscard]] std::unique_ptr<DeviceKernel> build(KernelId id) const {
    const std::string source = kernel_source(id, Language::opencl);
    const char* text = source.c_str();
    auto kernel = std::make_unique<DeviceKernel>();
    kernel->program.reset(CL_CREATE(clCreateProgramWithSource, context_.get(), 1, &text, nullptr));
    cl_program program = kernel->program.get();
    // Users' code may meet subnormal numbers, which NVIDIA's OpenGL takes as zero.
    const char* options =
        id.user.text.empty() ? "-cl-std=CL1.2 -w" : "-cl-std=CL1.2 -w -cl-denorms-are-zero";
    if (api().clBuildProgram(program, 1, &device_.id, options, nullptr, nullptr) != CL_SUCCESS) {
      throw Error(
          "{} does not compile:\n{}", id.path(),
          info_text(api().clGetProgramBuildInfo, program, device_.id, CL_PROGRAM_BUILD_LOG));
    }
    kernel->function.reset(CL_CREATE(clCreateKernel, program, "entry"));
    kernel->group_size = id.group_size;
    return kernel;
  }

  // PoCL generates its code at the first launch, and again for the first wide one. A wide launch
  // of no items gets that done here, off the frame thread.
  void warm_up(const DeviceKernel& kernel) const {
    cl_uint parameters = 0;
    CL_CALL(clGetKernelInfo, kernel.function.get(), CL_KERNEL_NUM_ARGS, sizeof parameters,
            &parameters, nullptr);
    const std::vector<const Buffer*> none(parameters - 2);
    const Queue queue = make_queue();
    const Memory args = make_memory(max_args_bytes);
    enqueue(queue.get(), kernel, args.get(), {{1 << 16}, kernel.group_size, {}, none}, 0);
    CL_CALL(clFinish, queue.get());
  }

  void run(Kernel& kernel, const Launch& launch) override {
    Staged& staged = staged_[launches_++ % staged_.size()];
    cl_event written = staged.written.get();
    if (written != nullptr) CL_CALL(clWaitForEvents, 1, &written);
    std::memcpy(staged.bytes.data(), launch.args.data(), launch.args.size());
    CL_CALL(clEnqueueWriteBuffer, queue_.get(), args_.get(), CL_FALSE, 0, launch.args.size(),
            staged.bytes.data(), 0, nullptr, &written);
    staged.written.reset(written);
    enqueue(queue_.get(), static_cast<DeviceKernel&>(kernel), args_.get(), launch, launch.extent.x);
  }

  Device device_;
  Context context_;
  Queue queue_;
  Memory args_;
  std::array<Staged, 32> staged_;
  std::size_t launches_ = 0;
};

}  // namespace

std::unique_ptr<Backend> open(const BackendOptions& options) {
  const std::vector<Device> devices = all_devices();
  if (devices.empty()) throw Error("no OpenCL driver is installed");
  const int device = options.device.value_or(0);
  require_device(BackendKind::opencl, device, devices.size());
  return std::make_unique<OpenClBackend>(devices[device], !options.force_copy);
}

bool has_gpu() { return std::ranges::any_of(all_devices(), &Device::gpu); }

}  // namespace spindrift::opencl
