#include "compute/open.h"

#include "compute/cpu/backend.h"
#include "compute/cuda/backend.h"
#include "compute/gl/backend.h"
#include "compute/opencl/backend.h"
#include "compute/shared_buffer.h"
#include "core/error.h"
#include "gl/context.h"

namespace spindrift {
namespace {

std::unique_ptr<Backend> start(BackendKind kind, const BackendOptions& options) {
  switch (kind) {
    case BackendKind::cuda: return cuda::open(options);
    case BackendKind::opencl: return opencl::open(options);
    case BackendKind::gl: return gl::open_compute();
    case BackendKind::cpu: break;
  }
  return cpu::open(options);
}

// Drivers advertise sharing that then fails, so send a pattern through it before relying on it.
void probe_sharing(Backend& backend) {
  constexpr std::array<std::uint32_t, 4> pattern{0x5371D21F, 1, 2, 3};
  std::array<std::uint32_t, 4> seen{};
  try {
    SharedBuffer buffer(backend, sizeof pattern);
    MappedBuffers mapped(std::array{&buffer});
    write_all(backend, buffer.for_kernels(), pattern);
    mapped.unmap();
    buffer.read_as_drawn(std::as_writable_bytes(std::span(seen)));
    if (seen != pattern) throw Error("OpenGL does not see what {} wrote", backend.info().device);
  } catch (const Error& error) {
    backend.use_copy_path(error.what());
  }
}

}  // namespace

std::unique_ptr<Backend> open_backend(BackendKind kind, const BackendOptions& options) {
  std::unique_ptr<Backend> backend = start(kind, options);
  if (options.force_copy) {
    backend->use_copy_path("asked for with --transfer copy");
  } else if (!gl::has_context()) {
    backend->use_copy_path("there is no OpenGL context to share with");
  } else if (backend->info().transfer == Transfer::shared) {
    probe_sharing(*backend);
  }
  return backend;
}

std::unique_ptr<Backend> open_best_backend(const BackendOptions& options) {
  // Without a GPU behind OpenGL, OpenCL may still find one.
  for (const BackendKind kind : {BackendKind::cuda, BackendKind::gl, BackendKind::opencl}) {
    try {
      if (kind == BackendKind::opencl && !opencl::has_gpu()) continue;
      std::unique_ptr<Backend> backend = open_backend(kind, options);
      if (backend->info().gpu) return backend;
    } catch (const InputError&) {
      throw;
    } catch (const Error&) {
      continue;
    }
  }
  return open_backend(BackendKind::cpu, options);
}

std::future<void> start_drivers(std::optional<BackendKind> kind, const BackendOptions& options) {
  if (kind.value_or(BackendKind::cuda) != BackendKind::cuda) return {};
  return std::async(std::launch::async, cuda::start_driver, options.device);
}

void require_device(BackendKind kind, int device, std::size_t count) {
  if (std::cmp_greater_equal(device, count)) {
    throw InputError("{} has no device {}; choose 0 to {}", name_of(kind), device, count - 1);
  }
}

}  // namespace spindrift
