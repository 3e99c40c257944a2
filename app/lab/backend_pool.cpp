#include "lab/backend_pool.h"

#include "core/error.h"

namespace spindrift {
namespace {

std::size_t slot_of(BackendKind kind) { return static_cast<std::size_t>(kind); }

std::shared_future<OpenedBackend> already(OpenedBackend opened) {
  std::promise<OpenedBackend> promise;
  promise.set_value(std::move(opened));
  return promise.get_future();
}

}  // namespace

BackendPool::BackendPool(std::unique_ptr<Backend> first, BackendOptions options)
    : options_(options) {
  const BackendKind kind = first->info().kind;
  slots_.at(slot_of(kind)) = already(std::move(first));
}

std::shared_future<OpenedBackend> BackendPool::open(BackendKind kind, Worker& worker) {
  std::shared_future<OpenedBackend>& slot = slots_.at(slot_of(kind));
  if (slot.valid()) return slot;
  return slot = worker.post([kind, options = options_]() -> OpenedBackend {
    try {
      return open_backend(kind, options);
    } catch (const Error& error) {
      return std::unexpected(error.what());
    }
  });
}

const OpenedBackend* BackendPool::opened(BackendKind kind) const {
  const std::shared_future<OpenedBackend>& slot = slots_.at(slot_of(kind));
  return is_ready(slot) ? &slot.get() : nullptr;
}

std::optional<BackendKind> BackendPool::give_up_on(BackendKind kind, const std::string& why,
                                                   Worker& worker) {
  failed_.push_back(opened(kind)->value());
  slots_.at(slot_of(kind)) = already(std::unexpected("it failed earlier: " + why));
  // As `auto` has it, the CPU comes before software that stands in for a GPU.
  for (const bool or_software : {false, true}) {
    for (const BackendKind next :
         {BackendKind::cuda, BackendKind::gl, BackendKind::opencl, BackendKind::cpu}) {
      const OpenedBackend backend = open(next, worker).get();
      if (backend && (or_software || (*backend)->info().gpu || next == BackendKind::cpu))
        return next;
    }
  }
  return std::nullopt;
}

}  // namespace spindrift
