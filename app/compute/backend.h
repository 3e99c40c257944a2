// A device that runs kernels. It knows nothing of noise or particles.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <typeindex>
#include <utility>
#include <vector>

#include "compute/kernel.h"
#include "core/handle.h"
#include "core/timestamp.h"

namespace spindrift {

namespace gl {
class Buffer;
class Ring;
}  // namespace gl
class KernelTimer;
class Primitives;

enum class BackendKind { cuda, opencl, gl, cpu };
inline constexpr std::array backend_kinds{BackendKind::cuda, BackendKind::opencl, BackendKind::gl,
                                          BackendKind::cpu};
std::string_view name_of(BackendKind kind);

// How a kernel's output reaches OpenGL.
enum class Transfer {
  shared,  // The kernel writes into OpenGL's own memory.
  native,  // The kernel is itself OpenGL.
  copy,    // Through host memory.
};
std::string_view name_of(Transfer transfer);

struct BackendInfo {
  BackendKind kind;
  std::string device;
  std::string driver;
  bool gpu = false;
  Transfer transfer = Transfer::copy;
  std::string why_copy{};
};

// Memory on a backend's device. Only the backend that made it knows what it is.
class Buffer : NonMovable {
 public:
  explicit Buffer(std::size_t bytes) : bytes_(bytes) {}
  virtual ~Buffer() {
    if (tally_ != nullptr) *tally_ -= bytes_;
  }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  friend class Backend;
  std::size_t bytes_;
  std::uint64_t* tally_ = nullptr;  // Its backend's count of the bytes in use.
};

// The `cpu` backend's kind of buffer. Anyone may make one, to lend that backend their own memory.
class HostMemory : public Buffer {
 public:
  explicit HostMemory(std::span<std::byte> memory) : Buffer(memory.size()), start_(memory.data()) {}
  [[nodiscard]] std::byte* start() const { return start_; }

 private:
  std::byte* start_;
};

// Items run in groups along x, and every API allows this many groups along each axis.
inline constexpr std::uint32_t max_groups = 65535;

class Kernel : NonMovable {
 public:
  virtual ~Kernel() = default;
  KernelId id;
  std::uint32_t group_size = 0;      // That of `id`, unless the device allows only less.
  std::string user_path, user_text;  // What `id` refers to.
  std::uint32_t items_a_launch = 0;  // For whoever launches it to keep, as they learn its speed.
};

// How many items a launch runs along each axis.
struct Extent {
  std::uint32_t x = 1, y = 1, z = 1;

  [[nodiscard]] std::size_t volume() const { return std::size_t{x} * y * z; }
  bool operator==(const Extent&) const = default;
};

inline constexpr std::size_t max_args_bytes = 4000;
inline constexpr std::size_t max_launch_buffers = 8;

struct Launch {
  Extent extent;
  std::uint32_t group_size;
  std::span<const std::byte> args;
  std::span<const Buffer* const> buffers;  // By slot; null where one is left out.

  [[nodiscard]] std::uint32_t groups() const { return (extent.x + group_size - 1) / group_size; }
};

// The means by which a backend writes straight into OpenGL's buffers.
class Interop : NonMovable {
 public:
  virtual ~Interop() = default;

  // The result may be used only while mapped, and must not outlive `buffer`. Each time, it must be
  // wholly overwritten, unless `buffer` is borrowed.
  virtual std::unique_ptr<Buffer> share(const gl::Buffer& buffer, std::size_t bytes) = 0;
  virtual void map(std::span<Buffer* const> buffers) = 0;
  virtual void unmap(std::span<Buffer* const> buffers) = 0;
};

// The means by which a backend works on memory that a caller has on the same device.
class DeviceAccess : NonMovable {
 public:
  virtual ~DeviceAccess() = default;

  [[nodiscard]] virtual int device() const = 0;
  // False for the host's memory. Throws InputError for another device's.
  [[nodiscard]] virtual bool holds(const std::byte* address) const = 0;
  virtual std::unique_ptr<Buffer> borrow(const std::byte* address, std::size_t bytes) = 0;
  // The other way round.
  [[nodiscard]] virtual std::byte* lend(Buffer& buffer) const = 0;

  // The caller's queue; at first, the device's default one.
  virtual void set_stream(void* stream) = 0;
  // The backend's later work waits for the caller's earlier work, or the other way round. The host
  // waits for neither. Launches between the two may be held back and submitted together.
  virtual void follow_caller() = 0;
  virtual void lead_caller() = 0;
  // The same for any other queue.
  virtual void lead(void* stream) = 0;
};

// Work runs in the order it is queued. `kernel` and `has_kernel` may be called from any thread;
// the rest belong to one thread at a time.
class Backend : NonMovable {
 public:
  virtual ~Backend() = default;

  [[nodiscard]] const BackendInfo& info() const { return info_; }

  // Compiles on first use, which can take seconds.
  Kernel& kernel(const KernelId& wanted);
  [[nodiscard]] bool has_kernel(const KernelId& id) const;

  // For example `launch(kernels::demo::scale(), {count}, {.factor = 2}, {.from = a, .to = b})`.
  template <class Args, class Buffers>
  void launch(const TypedKernel<Args, Buffers>& id, Extent extent,
              const std::type_identity_t<Args>& args,
              const std::type_identity_t<Buffers>& buffers) {
    const std::array slots = buffers.slots();
    static_assert(sizeof(Args) <= max_args_bytes &&
                  std::tuple_size_v<decltype(slots)> <= max_launch_buffers);
    Kernel& compiled = kernel(id);
    launch(compiled, {extent, compiled.group_size, std::as_bytes(std::span(&args, 1)), slots});
  }
  void launch(Kernel& kernel, const Launch& launch);

  // Called before each launch, unless it is null. By throwing, it stops the work between two.
  void set_checkpoint(std::function<void()> checkpoint) { checkpoint_ = std::move(checkpoint); }

  // For a thread that takes over from another, before it does anything else.
  virtual void enter_thread() {}

  // The contents start undefined. It must not outlive the backend.
  std::unique_ptr<Buffer> allocate(std::size_t bytes);
  [[nodiscard]] std::uint64_t memory_in_use() const { return in_use_; }
  // How many more bytes `allocate` can hand out, as well as the device can tell.
  [[nodiscard]] virtual std::uint64_t free_memory() const = 0;
  virtual void clear(Buffer& buffer) = 0;
  // Both are done with the host's memory when they return. The offset is into the buffer.
  virtual void write(Buffer& to, std::size_t offset, std::span<const std::byte> from) = 0;
  virtual void read(const Buffer& from, std::size_t offset, std::span<std::byte> to) = 0;
  // From the start of one to the start of the other.
  virtual void copy(const Buffer& from, Buffer& to, std::size_t bytes) = 0;

  // It must not outlive the backend.
  virtual std::unique_ptr<Primitives> make_primitives();

  virtual std::unique_ptr<Timestamp> make_timestamp() = 0;
  virtual void finish() = 0;

  // Null if it has none.
  virtual DeviceAccess* device_access() { return nullptr; }

  // Null on the copy path.
  [[nodiscard]] Interop* interop() const {
    return info_.transfer == Transfer::copy ? nullptr : interop_.get();
  }
  void use_copy_path(std::string why);

 protected:
  explicit Backend(BackendInfo info) : info_(std::move(info)) {}
  void offer_interop(std::unique_ptr<Interop> interop, Transfer transfer);

 private:
  friend class KernelTimer;
  friend class SharedBuffer;
  friend class TimedStage;
  virtual std::unique_ptr<Buffer> make_buffer(std::size_t bytes) = 0;
  virtual std::unique_ptr<Kernel> compile(KernelId id) = 0;
  virtual void run(Kernel& kernel, const Launch& launch) = 0;

  BackendInfo info_;
  std::unique_ptr<Interop> interop_;
  std::weak_ptr<gl::Ring> staging_;  // For the copy path. Its buffers own it together.
  std::uint64_t in_use_ = 0;
  KernelTimer* timer_ = nullptr;
  std::string_view stage_;
  std::function<void()> checkpoint_;
  mutable std::mutex kernels_mutex_;
  std::map<KernelId, std::unique_ptr<Kernel>> kernels_;
};

// The launches in its scope are timed together under this name, which must last as a literal does.
class TimedStage : NonMovable {
 public:
  TimedStage(Backend& backend, std::string_view name)
      : backend_(backend), outer_(std::exchange(backend.stage_, name)) {}
  ~TimedStage() { backend_.stage_ = outer_; }

 private:
  Backend& backend_;
  std::string_view outer_;
};

// Working memory that grows to the most that has been asked of it.
class Scratch {
 public:
  Buffer& at_least(Backend& backend, std::size_t bytes) {
    if (!buffer_ || buffer_->bytes() < bytes) {
      buffer_.reset();
      buffer_ = backend.allocate(bytes);
    }
    return *buffer_;
  }

 private:
  std::unique_ptr<Buffer> buffer_;
};

// The same, for work that needs several buffers and keeps none of its own.
class ScratchPool {
 public:
  explicit ScratchPool(Backend& backend) : backend_(backend) {}

  [[nodiscard]] Backend& backend() const { return backend_; }
  // `name` must last as long as the pool, as a literal does.
  Buffer& at_least(std::string_view name, int index, std::size_t bytes) {
    return buffers_[{index, name}].at_least(backend_, bytes);
  }
  // The pool's one object of this type, for results that are worth keeping between calls.
  template <class Kept>
  Kept& kept() {
    std::shared_ptr<void>& object = kept_[typeid(Kept)];
    if (!object) object = std::make_shared<Kept>(backend_);
    return *static_cast<Kept*>(object.get());
  }
  template <class Kept>
  void drop() {
    kept_.erase(typeid(Kept));
  }

 private:
  Backend& backend_;
  std::map<std::pair<int, std::string_view>, Scratch> buffers_;
  std::map<std::type_index, std::shared_ptr<void>> kept_;
};

template <class Range>
void write_all(Backend& backend, Buffer& buffer, const Range& elements) {
  backend.write(buffer, 0, std::as_bytes(std::span(elements)));
}

template <class Element>
std::vector<Element> read_all(Backend& backend, const Buffer& buffer) {
  std::vector<Element> elements(buffer.bytes() / sizeof(Element));
  backend.read(buffer, 0, std::as_writable_bytes(std::span(elements)));
  return elements;
}

}  // namespace spindrift
