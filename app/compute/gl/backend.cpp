#include "compute/gl/backend.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "compute/kernel_source.h"
#include "core/error.h"
#include "core/system.h"
#include "gl/context.h"
#include "gl/program.h"
#include "gl/ring.h"

namespace spindrift::gl {
namespace {

// A buffer of the backend's own, or a view of a shared one.
class Storage final : public spindrift::Buffer {
 public:
  explicit Storage(std::size_t size) : Buffer(size), owned_(size), buffer_(*owned_) {}
  Storage(const gl::Buffer& shared, std::size_t size) : Buffer(size), buffer_(shared) {}

  static const gl::Buffer& of(const Buffer& storage) {
    return static_cast<const Storage&>(storage).buffer_;
  }

 private:
  std::optional<gl::Buffer> owned_;
  const gl::Buffer& buffer_;
};

struct Shader final : Kernel {
  explicit Shader(const Stage& stage) : program({stage}) {}
  Program program;
};

class NativeInterop final : public Interop {
 public:
  std::unique_ptr<spindrift::Buffer> share(const Buffer& buffer, std::size_t bytes) override {
    return std::make_unique<Storage>(buffer, bytes);
  }
  void map(std::span<spindrift::Buffer* const> /*buffers*/) override {}
  // Storage reads and buffer commands are covered after each launch; drawing adds these readers.
  void unmap(std::span<spindrift::Buffer* const> /*buffers*/) override {
    glMemoryBarrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_PIXEL_BUFFER_BARRIER_BIT);
  }
};

class ComputeBackend final : public Backend {
 public:
  explicit ComputeBackend(const Driver& driver)
      : Backend({.kind = BackendKind::gl,
                 .device = driver.renderer,
                 .driver = "OpenGL " + driver.version,
                 .gpu = !driver.software}) {
    offer_interop(std::make_unique<NativeInterop>(), Transfer::native);
    glFinish();  // Another context may use `args_` next.
  }

  std::unique_ptr<spindrift::Buffer> make_buffer(std::size_t bytes) override {
    return std::make_unique<Storage>(bytes);
  }

  [[nodiscard]] std::uint64_t free_memory() const override {
    if (!info().gpu || !reports_memory_) return available_memory();
    const auto bytes = [](GLenum what) {
      GLint kibibytes = 0;
      glGetIntegerv(what, &kibibytes);
      return std::uint64_t{1024} * kibibytes;
    };
    return VideoMemory{bytes(GL_GPU_MEMORY_INFO_DEDICATED_VIDMEM_NVX),
                       bytes(GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX),
                       bytes(GL_GPU_MEMORY_INFO_TOTAL_AVAILABLE_MEMORY_NVX)}
        .free(memory_in_use(), available_memory());
  }

  void clear(spindrift::Buffer& buffer) override {
    constexpr std::size_t bytes_a_group = 4096;
    clear_.use();
    Storage::of(buffer).bind_storage(0);
    dispatch({static_cast<std::uint32_t>(
        std::min<std::size_t>(buffer.bytes() / bytes_a_group + 1, max_groups))});
  }
  void write(spindrift::Buffer& to, std::size_t offset, std::span<const std::byte> from) override {
    // Whatever the barriers, NVIDIA's driver lets a write overtake a kernel that is still queued.
    if (std::exchange(has_dispatched_, false)) glFinish();
    glBufferSubData(Storage::of(to).edit(), static_cast<GLintptr>(offset), std::ssize(from),
                    from.data());
  }
  void read(const spindrift::Buffer& from, std::size_t offset, std::span<std::byte> to) override {
    Storage::of(from).read(offset, to);
  }
  void copy(const spindrift::Buffer& from, spindrift::Buffer& to, std::size_t bytes) override {
    glBindBuffer(GL_COPY_READ_BUFFER, Storage::of(from).name());
    glCopyBufferSubData(GL_COPY_READ_BUFFER, Storage::of(to).edit(), 0, 0,
                        static_cast<GLsizeiptr>(bytes));
  }

  std::unique_ptr<Timestamp> make_timestamp() override { return gl::make_timestamp(); }
  void finish() override { glFinish(); }

 private:
  static constexpr GLint width_location = 0;
  // A multiple of any alignment that OpenGL may ask for.
  static constexpr std::size_t args_slot_bytes = 4096;
  static_assert(max_args_bytes <= args_slot_bytes);

  std::unique_ptr<Kernel> compile(KernelId id) override {
    auto shader = std::make_unique<Shader>(
        Stage{GL_COMPUTE_SHADER, std::string(id.path()),
              (info().gpu ? "" : "#define IN_SOFTWARE\n") + kernel_source(id, Language::glsl)});
    // Drivers put off the last stage of compiling until the first dispatch. The width is still
    // zero, so this one touches nothing.
    shader->program.use();
    bind_args(0);
    glDispatchCompute(1, 1, 1);
    glFinish();
    return shader;
  }

  void run(Kernel& kernel, const Launch& launch) override {
    static_cast<Shader&>(kernel).program.use();
    glUniform1ui(width_location, launch.extent.x);
    bind_args(args_.fill(launch.args.size(), [&](std::span<std::byte> slot) {
      std::ranges::copy(launch.args, slot.begin());
    }));
    for (GLuint slot = 0; slot < launch.buffers.size(); ++slot) {
      if (launch.buffers[slot] != nullptr) Storage::of(*launch.buffers[slot]).bind_storage(slot);
    }
    dispatch({launch.groups(), launch.extent.y, launch.extent.z});
  }

  void bind_args(GLintptr offset) const {
    glBindBufferRange(GL_UNIFORM_BUFFER, 0, args_.name(), offset, args_slot_bytes);
  }

  void dispatch(Extent groups) {
    has_dispatched_ = true;
    glDispatchCompute(groups.x, groups.y, groups.z);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
  }

  bool has_dispatched_ = false;  // Since the last write.
  bool reports_memory_ = has_extension("GL_NVX_gpu_memory_info");
  Ring args_{args_slot_bytes, 1024};
  Program clear_{embedded_stage("shaders/clear.comp")};
};

}  // namespace

std::uint64_t VideoMemory::free(std::uint64_t in_use, std::uint64_t free_on_host) const {
  const std::uint64_t unused = total - std::min(in_use, total);
  const std::uint64_t shared = total - std::min(dedicated, total);
  return free_dedicated + std::min({shared, unused, free_on_host});
}

std::unique_ptr<Backend> open_compute() {
  if (!has_context()) throw Error("there is no OpenGL 4.3 driver");
  return std::make_unique<ComputeBackend>(current_driver());
}

}  // namespace spindrift::gl
