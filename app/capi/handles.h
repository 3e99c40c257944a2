// What the C functions have in common. Each checks its arguments, takes its turn on the device, and
// throws nothing.
#pragma once

#include "capi/arguments.h"
#include "capi/array_kernel.h"
#include "capi/device.h"

// Each handle keeps its device open.
struct spindrift_backend {
  std::shared_ptr<spindrift::capi::Device> device;
};

struct spindrift_gl_buffer : spindrift_backend {
  std::unique_ptr<spindrift::capi::GlTarget> contents;
};

struct spindrift_cuda_memory : spindrift_backend {
  std::unique_ptr<spindrift::Buffer> contents;
};

struct spindrift_scene : spindrift_backend {
  std::unique_ptr<spindrift::capi::LoadedScene> contents;
};

struct spindrift_kernel : spindrift_backend {
  std::unique_ptr<spindrift::capi::ArrayKernel> contents;
};

namespace spindrift::capi {

// Both keep the reason as the thread's last error. The second is for a catch block.
spindrift_status failure(spindrift_status status, std::string_view why) noexcept;
spindrift_status current_failure() noexcept;

template <class Work>
spindrift_status guarded(const Work& work) noexcept try {
  work();
  return SPINDRIFT_OK;
} catch (...) {
  return current_failure();
}

// `make(backend)` returns the handle's contents. On failure the handle is null.
template <class Handle, class Make>
spindrift_status make_handle(spindrift_backend* backend, TouchesGl touches_gl, Handle** result,
                             const Make& make) {
  return guarded([&] {
    *given(result, "the place for the handle") = nullptr;
    auto handle = std::make_unique<Handle>();
    Device& device = *(handle->device = given(backend, "backend")->device);
    device.run(touches_gl, [&] { handle->contents = make(device.backend()); });
    *result = handle.release();
  });
}

// If the device refuses, the handle stays open.
template <class Handle>
spindrift_status close_handle(Handle* handle) {
  return guarded([&] {
    if (handle == nullptr) return;
    handle->device->run(TouchesGl::yes, [&] {
      if constexpr (requires { handle->contents; }) handle->contents.reset();
    });
    delete handle;
  });
}

// `outputs` are those that the work writes; any may be null.
template <class Handle, class Work>
spindrift_status with(Handle* handle, std::initializer_list<const spindrift_output*> outputs,
                      const Work& work) {
  return guarded([&] {
    const auto& device = given(handle, std::is_same_v<Handle, spindrift_scene>    ? "scene"
                                       : std::is_same_v<Handle, spindrift_kernel> ? "kernel"
                                                                                  : "memory")
                             ->device;
    TouchesGl touches_gl = TouchesGl::no;
    for (const spindrift_output* output : outputs) {
      if (output == nullptr || output->gl_buffer == nullptr) continue;
      if (output->gl_buffer->device != device) {
        throw InputError("the GL buffer was registered with another backend");
      }
      touches_gl = TouchesGl::yes;
    }
    device->run(touches_gl, [&] { work(*handle->contents); });
  });
}

// The same, for work that can be interrupted anywhere.
template <class Handle, class Work>
spindrift_status stoppably_with(Handle* handle,
                                std::initializer_list<const spindrift_output*> outputs,
                                const Work& work) {
  return with(handle, outputs, [&](auto& contents) {
    Device& device = *handle->device;
    device.interruption().between_launches(device.backend(), [&] { work(contents); });
  });
}

// `make()` returns its settings.
template <class Make>
spindrift_status make_scene(spindrift_backend* backend, spindrift_scene** scene, const Make& make) {
  return make_handle(backend, TouchesGl::no, scene, [&](Backend& opened) {
    return std::make_unique<LoadedScene>(opened, backend->device->interruption(), make());
  });
}

Destination room_in(const spindrift_output* output, std::size_t count, std::size_t each,
                    std::string_view name);

// The same text with a final zero, kept for good. There are only so many names and descriptions.
const char* lasting(std::string_view text);

}  // namespace spindrift::capi
