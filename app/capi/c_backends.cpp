// The C functions for backends, and for the memory that results go to.

#include "capi/handles.h"

using namespace spindrift;
using namespace spindrift::capi;

namespace {

DeviceAccess& cuda_of(Backend& backend, std::string_view wanted) {
  if (backend.device_access() == nullptr)
    throw InputError("only cuda has {}, and this is {}", wanted, name_of(backend.info().kind));
  return *backend.device_access();
}

}  // namespace

const char* spindrift_version() { return SPINDRIFT_VERSION; }

spindrift_status spindrift_backend_open(const char* name, int threads, unsigned flags,
                                        spindrift_backend** backend) {
  return guarded([&] {
    *given(backend, "the place for the handle") = nullptr;
    if (threads < 0) throw InputError("threads cannot be {}; 0 is all cores", threads);
    if (flags > (SPINDRIFT_USE_GL | SPINDRIFT_FORCE_COPY)) {
      throw InputError("flags cannot be {:#x}; this version has only 1 and 2", flags);
    }
    const BackendOptions options{.threads = threads,
                                 .force_copy = (flags & SPINDRIFT_FORCE_COPY) != 0};
    *backend = new spindrift_backend{
        std::make_shared<Device>(given(name, "name"), options, (flags & SPINDRIFT_USE_GL) != 0)};
  });
}

spindrift_status spindrift_backend_describe(spindrift_backend* backend,
                                            spindrift_backend_info* info) {
  return guarded([&] {
    Device& device = *given(backend, "backend")->device;
    device.run(TouchesGl::no, [&] {
      const BackendInfo& known = device.backend().info();
      *given(info, "info") = {lasting(name_of(known.kind)), lasting(known.device),
                              lasting(name_of(known.transfer))};
    });
  });
}

spindrift_status spindrift_backend_set_stream(spindrift_backend* backend, void* stream) {
  return guarded([&] {
    Device& device = *given(backend, "backend")->device;
    device.run(TouchesGl::no, [&] { cuda_of(device.backend(), "a stream").set_stream(stream); });
  });
}

spindrift_status spindrift_backend_set_interrupt(spindrift_backend* backend,
                                                 int (*should_stop)(void*), void* user) {
  return guarded([&] { given(backend, "backend")->device->set_interrupt(should_stop, user); });
}

spindrift_status spindrift_backend_close(spindrift_backend* backend) {
  return close_handle(backend);
}

spindrift_status spindrift_gl_buffer_register(spindrift_backend* backend, unsigned name,
                                              spindrift_gl_buffer** buffer) {
  return make_handle(backend, TouchesGl::yes, buffer, [&](Backend& opened) {
    if (!backend->device->uses_callers_gl()) {
      throw InputError("a GL buffer needs a backend that was opened with SPINDRIFT_USE_GL");
    }
    return std::make_unique<GlTarget>(opened, name);
  });
}

spindrift_status spindrift_gl_buffer_close(spindrift_gl_buffer* buffer) {
  return close_handle(buffer);
}

spindrift_status spindrift_cuda_memory_open(spindrift_backend* backend, size_t bytes,
                                            spindrift_cuda_memory** memory) {
  return make_handle(backend, TouchesGl::no, memory, [&](Backend& opened) {
    cuda_of(opened, "such memory");
    return opened.allocate(bytes);
  });
}

spindrift_status spindrift_cuda_memory_describe(spindrift_cuda_memory* memory,
                                                spindrift_cuda_memory_info* info) {
  return with(memory, {}, [&](Buffer& buffer) {
    const DeviceAccess& access = *memory->device->backend().device_access();
    *given(info, "info") = {access.lend(buffer), access.device()};
  });
}

spindrift_status spindrift_cuda_memory_hand_over(spindrift_cuda_memory* memory, void* stream) {
  return with(memory, {}, [&](const Buffer& /*buffer*/) {
    memory->device->backend().device_access()->lead(stream);
  });
}

spindrift_status spindrift_cuda_memory_close(spindrift_cuda_memory* memory) {
  return close_handle(memory);
}
