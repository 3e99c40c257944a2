// Starts a backend, and finds out by trying whether it can share buffers with OpenGL.
#pragma once

#include <future>
#include <memory>
#include <optional>

#include "compute/backend.h"

namespace spindrift {

struct BackendOptions {
  std::optional<int> device{};  // By default, the one that OpenGL draws with.
  int threads = 0;              // For `cpu`; 0 is all of them.
  bool force_copy = false;
};

// Works with whichever OpenGL context is current on this thread, or with none. Throws the reason
// if the backend cannot run.
std::unique_ptr<Backend> open_backend(BackendKind kind, const BackendOptions& options);

// The first of cuda, gl and opencl that runs on a GPU, or else cpu.
std::unique_ptr<Backend> open_best_backend(const BackendOptions& options);

// Starts, on another thread, the drivers that opening `kind` or the best backend would wait for.
std::future<void> start_drivers(std::optional<BackendKind> kind, const BackendOptions& options);

// For the backends themselves: throws unless `device` is one of `count`.
void require_device(BackendKind kind, int device, std::size_t count);

}  // namespace spindrift
