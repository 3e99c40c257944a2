#include "compute/cpu/graph.h"

#include <algorithm>
#include <cstring>

#include "core/error.h"

namespace spindrift::cpu {

Graph::Graph(std::size_t callers_values, const Launches& launches) {
  std::vector<const Buffer*> known;  // By the index of the value that stands for each.
  const auto index_of = [&](const Buffer* buffer) {
    const std::size_t index = std::ranges::find(known, buffer) - known.begin();
    if (index == known.size()) known.push_back(buffer);
    if (index >= std::tuple_size_v<Values>) throw Error("a graph has too many buffers");
    return static_cast<std::uint32_t>(index);
  };
  std::vector<Value> constants;
  const auto kept = [&](std::span<const std::byte> bytes) {
    const std::size_t first = constants.size();
    constants.resize(first + (bytes.size() + sizeof(Value) - 1) / sizeof(Value));
    std::memcpy(&constants[first], bytes.data(), bytes.size());
    return static_cast<std::uint32_t>(first);
  };
  const auto backend = open_recording([&](const Function& entry, const Launch& launch) {
    Node& node = nodes_.emplace_back(entry, kept(launch.args));
    for (std::size_t slot = 0; slot < launch.buffers.size(); ++slot) {
      const auto* buffer = static_cast<const HostMemory*>(launch.buffers[slot]);
      if (buffer == nullptr) continue;
      node.buffers.at(slot) = buffer->bytes() > sizeof(Value)
                                  ? Place{1, kept({buffer->start(), buffer->bytes()})}
                                  : Place{0, index_of(buffer)};
    }
  });

  std::vector<std::unique_ptr<Buffer>> owners;
  std::vector<Buffer*> buffers(callers_values);
  for (Buffer*& buffer : buffers) {
    buffer = owners.emplace_back(backend->allocate(sizeof(Value))).get();
    index_of(buffer);
  }
  launches(*backend, buffers);
  constants_ = std::make_unique_for_overwrite<Value[]>(constants.size());
  std::ranges::copy(constants, constants_.get());
}

}  // namespace spindrift::cpu
