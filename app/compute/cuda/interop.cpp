// CUDA-OpenGL interop, all of it: register a buffer once, then map and unmap it every frame.

#include "compute/cuda/interop.h"

#include "compute/shared_buffer.h"
#include "gl/context.h"
#include "gl/objects.h"

#include <cuda_gl_interop.h>  // After gl/api.h, which must be the first to declare OpenGL.

namespace spindrift::cuda {
namespace {

// Registering is slow, so it lasts as long as the OpenGL buffer does.
struct RegisteredBuffer final : DeviceBuffer {
  RegisteredBuffer(const gl::Buffer& buffer, std::size_t size) : DeviceBuffer(size) {
    // WriteDiscard lets the driver drop the old contents. It is right only because each frame
    // overwrites a shared buffer entirely, which is not so of one borrowed from a game.
    cudaGraphicsResource_t registered = nullptr;
    CUDA_CALL(
        cudaGraphicsGLRegisterBuffer, &registered, buffer.name(),
        buffer.borrowed() ? cudaGraphicsRegisterFlagsNone : cudaGraphicsRegisterFlagsWriteDiscard);
    resource.reset(registered);
  }

  Handle<cudaGraphicsResource_t, cudaGraphicsUnregisterResource> resource;
};

class GlInterop final : public Interop {
 public:
  explicit GlInterop(cudaStream_t stream) : stream_(stream) {}

  std::unique_ptr<Buffer> share(const gl::Buffer& buffer, std::size_t bytes) override {
    try {
      return std::make_unique<RegisteredBuffer>(buffer, bytes);
    } catch (const Error& error) {
      // Error 304 or 999 says nothing of the usual cause, which is OpenGL on another GPU.
      throw Error("{}; {}", error.what(), offload_advice);
    }
  }

  // OpenGL's earlier work finishes before anything later on the stream begins.
  void map(std::span<Buffer* const> buffers) override {
    CUDA_CALL(cudaGraphicsMapResources, gather(buffers), resources_.data(), stream_);
    for (Buffer* buffer : buffers) {
      // The address may differ from one map to the next.
      auto& registered = static_cast<RegisteredBuffer&>(*buffer);
      std::size_t bytes = 0;
      const cudaError_t status = cudaGraphicsResourceGetMappedPointer(&registered.address, &bytes,
                                                                      registered.resource.get());
      if (status != cudaSuccess) unmap(buffers);  // A map that fails must leave nothing mapped.
      check(status, "cudaGraphicsResourceGetMappedPointer");
    }
  }

  // The stream's earlier work finishes before OpenGL's later work begins. The host does not wait.
  void unmap(std::span<Buffer* const> buffers) override {
    for (Buffer* buffer : buffers) static_cast<RegisteredBuffer&>(*buffer).address = nullptr;
    CUDA_CALL(cudaGraphicsUnmapResources, gather(buffers), resources_.data(), stream_);
  }

 private:
  int gather(std::span<Buffer* const> buffers) {
    int count = 0;
    for (Buffer* buffer : buffers) {
      resources_.at(count++) = static_cast<RegisteredBuffer&>(*buffer).resource.get();
    }
    return count;
  }

  cudaStream_t stream_;
  std::array<cudaGraphicsResource_t, MappedBuffers::capacity> resources_{};
};

}  // namespace

std::optional<int> device_of_gl_context() {
  if (!gl::has_context()) return std::nullopt;
  unsigned count = 0;
  int device = 0;
  if (cudaGLGetDevices(&count, &device, 1, cudaGLDeviceListAll) == cudaSuccess && count > 0) {
    return device;
  }
  cudaGetLastError();
  return std::nullopt;
}

std::unique_ptr<Interop> make_interop(cudaStream_t stream) {
  return std::make_unique<GlInterop>(stream);
}

}  // namespace spindrift::cuda
