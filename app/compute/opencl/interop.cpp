#include "compute/opencl/interop.h"

#include <algorithm>

#include "compute/shared_buffer.h"
#include "core/error.h"
#include "gl/context.h"
#include "gl/objects.h"

namespace spindrift::opencl {
namespace {

// Without cl_khr_gl_event, the only portable way to order the two APIs is to finish one first.
class GlSharing final : public Interop {
 public:
  GlSharing(cl_context context, cl_command_queue queue) : context_(context), queue_(queue) {}

  std::unique_ptr<Buffer> share(const gl::Buffer& buffer, std::size_t bytes) override {
    glFinish();
    return std::make_unique<DeviceBuffer>(
        CL_CREATE(clCreateFromGLBuffer, context_, CL_MEM_READ_WRITE, buffer.name()), bytes);
  }

  void map(std::span<Buffer* const> buffers) override {
    glFinish();
    CL_CALL(clEnqueueAcquireGLObjects, queue_, buffers.size(), handles(buffers), 0, nullptr,
            nullptr);
  }

  void unmap(std::span<Buffer* const> buffers) override {
    CL_CALL(clEnqueueReleaseGLObjects, queue_, buffers.size(), handles(buffers), 0, nullptr,
            nullptr);
    CL_CALL(clFinish, queue_);
  }

 private:
  const cl_mem* handles(std::span<Buffer* const> buffers) {
    std::ranges::transform(buffers, handles_.begin(), [](Buffer* b) { return memory_of(*b); });
    return handles_.data();
  }

  cl_context context_;
  cl_command_queue queue_;
  std::array<cl_mem, MappedBuffers::capacity> handles_{};
};

}  // namespace

Context sharing_context(cl_platform_id platform, cl_device_id device) {
  const gl::NativeHandles gl = gl::current_handles();
  if (gl.api == gl::NativeHandles::Api::none) throw Error("there is no OpenGL context");
  // NVIDIA's driver can share on devices for which it does not list the extension.
  const auto text = [&](cl_device_info what) {
    return info_text(api().clGetDeviceInfo, device, what);
  };
  if (text(CL_DEVICE_EXTENSIONS).find("cl_khr_gl_sharing") == std::string::npos &&
      text(CL_DEVICE_VENDOR) != gl::current_driver().vendor) {
    throw Error("this OpenCL driver cannot share with OpenGL (no cl_khr_gl_sharing)");
  }

  // In the order of NativeHandles::Api.
  constexpr auto apis = std::to_array<std::pair<cl_context_properties, const char*>>(
      {{}, {CL_EGL_DISPLAY_KHR, "EGL"}, {CL_GLX_DISPLAY_KHR, "GLX"}, {CL_WGL_HDC_KHR, "WGL"}});
  const auto [display_key, api_name] = apis.at(std::to_underlying(gl.api));
  const std::array<cl_context_properties, 7> properties{
      CL_CONTEXT_PLATFORM,
      reinterpret_cast<cl_context_properties>(platform),
      CL_GL_CONTEXT_KHR,
      gl.context,
      display_key,
      gl.display,
      0};
  try {
    return Context(CL_CREATE(clCreateContext, properties.data(), 1, &device, nullptr, nullptr));
  } catch (const Error& error) {
    throw Error("this OpenCL driver will not share with {} on {} ({})", api_name,
                gl::current_driver().renderer, error.what());
  }
}

std::unique_ptr<Interop> make_interop(cl_context context, cl_command_queue queue) {
  return std::make_unique<GlSharing>(context, queue);
}

}  // namespace spindrift::opencl
