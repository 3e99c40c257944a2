#include "compute/backend.h"

#include <utility>

#include "compute/kernel_timer.h"
#include "core/error.h"

namespace spindrift {

std::string_view name_of(BackendKind kind) {
  constexpr std::array names{"cuda", "opencl", "gl", "cpu"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string_view name_of(Transfer transfer) {
  constexpr std::array names{"shared", "native", "copy"};
  return names.at(static_cast<std::size_t>(transfer));
}

KernelId KernelDeclaration::id(std::initializer_list<int> values) const {
  int variant = 0;
  for (int stride = 1, index = 0; const int value : values) {
    const Specialisation& each = specialisations[index++];
    if (value < each.first || value > each.last)
      throw Error("{} has no variant with {} = {}", path, each.name, value);
    variant += (value - each.first) * std::exchange(stride, stride * each.values());
  }
  return {this, variant};
}

Kernel& Backend::kernel(const KernelId& wanted) {
  std::unique_lock lock(kernels_mutex_);
  if (const auto found = kernels_.find(wanted); found != kernels_.end()) return *found->second;
  // Unlocked, so that the frame thread can go on fetching the kernels it has.
  lock.unlock();
  KernelId id = wanted;
  std::unique_ptr<Kernel> compiled = compile(id);
  id.user = {compiled->user_path = id.user.path, compiled->user_text = id.user.text};
  compiled->id = id;
  if (compiled->group_size == 0) compiled->group_size = id.group_size;
  lock.lock();
  return *kernels_.try_emplace(id, std::move(compiled)).first->second;
}

bool Backend::has_kernel(const KernelId& id) const {
  const std::scoped_lock lock(kernels_mutex_);
  return kernels_.contains(id);
}

void Backend::use_copy_path(std::string why) {
  info_.transfer = Transfer::copy;
  info_.why_copy = std::move(why);
}

void Backend::offer_interop(std::unique_ptr<Interop> interop, Transfer transfer) {
  interop_ = std::move(interop);
  info_.transfer = transfer;
}

std::unique_ptr<Buffer> Backend::allocate(std::size_t bytes) {
  std::unique_ptr<Buffer> buffer = make_buffer(bytes);
  buffer->tally_ = &(in_use_ += bytes);
  return buffer;
}

void Backend::launch(Kernel& kernel, const Launch& launch) {
  const Extent extent = launch.extent;
  if (extent.x > max_groups * kernel.id.group_size || extent.y > max_groups ||
      extent.z > max_groups || launch.buffers.size() > max_launch_buffers) {
    throw Error("a launch of {}x{}x{} items over {} buffers must be split", extent.x, extent.y,
                extent.z, launch.buffers.size());
  }
  if (extent.volume() == 0) return;
  if (checkpoint_) checkpoint_();
  if (timer_ != nullptr) timer_->begin_launch(stage_.empty() ? kernel.id.path() : stage_);
  run(kernel, launch);
  if (timer_ != nullptr) timer_->end_launch();
}

}  // namespace spindrift
