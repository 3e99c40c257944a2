#include "simulations/user/examples.h"

#include <algorithm>
#include <mutex>

#include "core/embedded.h"
#include "core/format.h"
#include "core/text.h"
#include "language/read_kernel.h"

namespace spindrift {

std::string Example::path() const { return formatted("example:{}", name()); }

std::string_view Example::text() const { return embedded(formatted("examples/kernels/{}", file)); }

std::string_view Example::description() const {
  return trim(text().substr(2, text().find('\n') - 2));
}

std::shared_ptr<const KernelFile> Example::kernel() const {
  static std::mutex mutex;
  static std::map<std::string_view, std::shared_ptr<const KernelFile>> known;
  const std::scoped_lock lock(mutex);
  std::shared_ptr<const KernelFile>& found = known[file];
  if (!found) found = parse_kernel(text(), path());
  return found;
}

std::span<const Example> examples() {
  using enum Role;
  static constexpr auto all = std::to_array<Example>({{"temple.glsl", shader},
                                                      {"coral.glsl", shader},
                                                      {"smoke.glsl", shader},
                                                      {"waves.glsl", shader},
                                                      {"boids.glsl", swarm},
                                                      {"life.glsl", swarm},
                                                      {"rings.glsl", swarm},
                                                      {"mesas.h", field},
                                                      {"ripples.h", field},
                                                      {"lorenz.h", force},
                                                      {"add.h", apply}});
  return all;
}

const Example& first_example(Role role) {
  return *std::ranges::find(examples(), role, &Example::role);
}

const Example* example_at(std::string_view path) {
  if (!path.starts_with("example:")) return nullptr;
  const auto found = std::ranges::find(examples(), path, &Example::path);
  return found != examples().end() ? &*found : nullptr;
}

UserKernel or_example(UserKernel kernel, Role role) {
  return kernel ? std::move(kernel) : UserKernel{first_example(role).kernel()};
}

}  // namespace spindrift
