#include "capi/array_kernel.h"

#include "core/error.h"
#include "simulations/user/user_kernels.h"

namespace spindrift::capi {

ArrayKernel::ArrayKernel(Backend& backend, std::shared_ptr<const KernelFile> file)
    : backend_(backend), kernel_{std::move(file)} {
  backend.kernel(user_kernel_id(kernel_, Role::apply));
}

void ArrayKernel::require_arrays(std::size_t count) const {
  const std::size_t taken = kernel_.file->require(Role::apply);
  if (count != taken)
    throw InputError("array_count cannot be {}; this kernel takes {}", count, taken);
}

void ArrayKernel::apply(std::span<const Source> arrays, Destination results) {
  const std::size_t total = arrays.front().count;
  for (std::size_t first = 0; first < total; first += most_applied) {
    const auto count =
        static_cast<std::uint32_t>(std::min<std::size_t>(most_applied, total - first));
    Exchange exchange(backend_, staging_);
    std::array<Buffer*, KernelFile::most_arrays> inputs{};
    for (std::size_t i = 0; i < arrays.size(); ++i)
      inputs.at(i) = &exchange.input(arrays[i].part(first, count));
    Buffer& output = exchange.output(results.part(first * sizeof(float), count * sizeof(float)));
    exchange.run([&] { apply_user_kernel(memory_, kernel_, count, inputs, output); });
  }
}

}  // namespace spindrift::capi
