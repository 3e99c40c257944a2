#include "capi/arguments.h"

#include <limits>

namespace spindrift::capi {
namespace {

// No array is longer, and sums of two such sizes do not overflow.
constexpr std::size_t most_bytes = std::numeric_limits<std::ptrdiff_t>::max();

// Written this way round so that NaN fails.
template <class Number>
Number within(Number value, std::type_identity_t<Number> min, std::type_identity_t<Number> max,
              std::string_view name) {
  if (value >= min && value <= max) return value;
  const auto text = [](Number number) {
    return std::is_integral_v<Number> ? std::to_string(number) : decimal(number);
  };
  throw InputError("{} cannot be {}; it takes {} to {}", name, text(value), text(min), text(max));
}

std::uintptr_t address_of(const std::byte* memory) {
  return reinterpret_cast<std::uintptr_t>(memory);
}

}  // namespace

std::size_t checked_index(std::size_t index, std::size_t count, std::string_view things) {
  if (index >= count) throw InputError("index cannot be {}; there are {} {}", index, count, things);
  return index;
}

double checked_time(double seconds) { return within(seconds, -1e9, 1e9, "time"); }

SimTime checked_step(double seconds, std::string_view name) {
  return sim_time(within(seconds, 0, 3600, name));
}

glm::ivec2 picture_size(std::uint32_t width, std::uint32_t height) {
  return {within(width, 1, Canvas::longest_side, "width"),
          within(height, 1, Canvas::longest_side, "height")};
}

glm::i64vec4 origin_of(std::span<const std::int64_t, 4> origin) {
  for (const std::int64_t index : origin)
    within(index, -Region::farthest, Region::farthest, "origin");
  return {origin[0], origin[1], origin[2], origin[3]};
}

Region region_of(const spindrift_grid& grid) {
  for (const std::uint32_t side : grid.size) within(side, 1, Region::longest_side, "size");
  return {origin_of(grid.origin), {grid.size[0], grid.size[1], grid.size[2]}};
}

PointSources sources_of(const spindrift_points& points) {
  const std::size_t stride = points.stride == 0
                                 ? sizeof(float)
                                 : within(points.stride, sizeof(float), most_bytes, "stride");
  within(points.count, 0, most_bytes / stride, "count");
  if (points.count > 0) given(points.axes[0], "axes[0]");
  PointSources sources{.origin = origin_of(points.origin)};
  for (int axis = 0; axis < 4; ++axis) {
    if (points.axes[axis] == nullptr) continue;
    if (axis > 0 && points.axes[axis - 1] == nullptr) {
      throw InputError("axes[{}] is null, so axes[{}] must be too", axis - 1, axis);
    }
    sources.axes.at(axis) = {reinterpret_cast<const std::byte*>(points.axes[axis]), stride,
                             points.count};
  }
  return sources;
}

Destination destination_of(const spindrift_output& output, const GlTarget* target,
                           std::size_t count, std::size_t each, std::string_view name) {
  auto* memory = static_cast<std::byte*>(output.memory);
  if (count == 0) return {};
  if ((memory == nullptr) == (target == nullptr)) {
    throw InputError("{} needs either memory or a gl_buffer, and not both", name);
  }
  if ((address_of(memory) | output.offset) % sizeof(float) != 0) {
    throw InputError("the memory and offset of {} must be multiples of 4", name);
  }
  if (target != nullptr) target->require_writable();
  const std::size_t size = target != nullptr ? target->bytes() : std::min(output.bytes, most_bytes);
  const std::size_t room = size - std::min(output.offset, size);
  if (count > room / each) {
    throw InputError("{} has room for {} bytes, and needs {} times {}", name, room, count, each);
  }
  return {memory, target, output.offset, count * each};
}

void require_apart(Destination output, Destination other) {
  const std::uintptr_t start = address_of(output.memory) + output.offset;
  const std::uintptr_t other_start = address_of(other.memory) + other.offset;
  if (output.target == other.target && start < other_start + other.bytes &&
      other_start < start + output.bytes) {
    throw InputError("outputs must not overlap each other or the input");
  }
}

void require_apart(Destination output, Source input) {
  if (input.count == 0) return;
  require_apart(output, Destination{.offset = address_of(input.memory),
                                    .bytes = (input.count - 1) * input.stride + sizeof(float)});
}

}  // namespace spindrift::capi
