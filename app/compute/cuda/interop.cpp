// CUDA-OpenGL interop, all of it: register a buffer once, then map and unmap it every frame.

#include "compute/cuda/interop.h"

#include "compute/shared_buffer.h"
#include "core/error.h"
#include "gl/context.h"
#include "gl/objects.h"

namespace spindrift::cuda {
namespace {

// Registering is slow, so it lasts as long as the OpenGL buffer does.
struct RegisteredBuffer final : DeviceBuffer {
  RegisteredBuffer(Gpu gpu, const gl::Buffer& buffer, std::size_t size)
      : DeviceBuffer(size), resource(gpu) {
    // This flag lets the driver drop the old contents. It is right only because each frame
    // overwrites a shared buffer entirely, which is not so of one borrowed from a game.
    CUDA_CALL(gpu, cuGraphicsGLRegisterBuffer, &resource.handle, buffer.name(),
              buffer.borrowed() ? 0 : write_discard);
  }

  Owned<Resource, &Driver::cuGraphicsUnregisterResource> resource;
};

class GlInterop final : public Interop {
 public:
  GlInterop(Gpu gpu, Queue& queue) : gpu_(gpu), queue_(queue) {}

  std::unique_ptr<Buffer> share(const gl::Buffer& buffer, std::size_t bytes) override {
    try {
      return std::make_unique<RegisteredBuffer>(gpu_, buffer, bytes);
    } catch (const Error& error) {
      // Error 304 or 999 says nothing of the usual cause, which is OpenGL on another GPU.
      throw Error("{}; {}", error.what(), gl::how_to_draw_on_nvidia());
    }
  }

  // OpenGL's earlier work finishes before anything later on the stream begins.
  void map(std::span<Buffer* const> buffers) override {
    CUDA_CALL(gpu_, cuGraphicsMapResources, gather(buffers), resources_.data(), queue_.stream());
    for (Buffer* buffer : buffers) {
      // The address may differ from one map to the next.
      auto& registered = static_cast<RegisteredBuffer&>(*buffer);
      std::size_t bytes = 0;
      const int status = gpu_->cuGraphicsResourceGetMappedPointer_v2(&registered.address, &bytes,
                                                                     registered.resource.handle);
      if (status != success) unmap(buffers);  // A map that fails must leave nothing mapped.
      check(status, "cuGraphicsResourceGetMappedPointer");
    }
  }

  // The stream's earlier work finishes before OpenGL's later work begins. The host does not wait.
  void unmap(std::span<Buffer* const> buffers) override {
    for (Buffer* buffer : buffers) static_cast<RegisteredBuffer&>(*buffer).address = nullptr;
    CUDA_CALL(gpu_, cuGraphicsUnmapResources, gather(buffers), resources_.data(), queue_.stream());
  }

 private:
  int gather(std::span<Buffer* const> buffers) {
    int count = 0;
    for (Buffer* buffer : buffers) {
      resources_.at(count++) = static_cast<RegisteredBuffer&>(*buffer).resource.handle;
    }
    return count;
  }

  Gpu gpu_;
  Queue& queue_;
  std::array<Resource, MappedBuffers::capacity> resources_{};
};

}  // namespace

std::optional<int> device_of_gl_context() {
  if (!gl::has_context()) return std::nullopt;
  unsigned count = 0;
  int device = 0;
  const int status = driver().cuGLGetDevices_v2(&count, &device, 1, all_gl_devices);
  return status == success && count > 0 ? std::optional(device) : std::nullopt;
}

std::unique_ptr<Interop> make_interop(Gpu gpu, Queue& queue) {
  return std::make_unique<GlInterop>(gpu, queue);
}

}  // namespace spindrift::cuda
