// Checks what a C caller passed, and turns it into the engine's terms. Each throws InputError.
#pragma once

#include "capi/loaded_scene.h"
#include "capi/spindrift.h"
#include "core/error.h"

namespace spindrift::capi {

// `name` is the argument's, as the header spells it.
template <class Value>
Value* given(Value* pointer, std::string_view name) {
  if (pointer == nullptr) throw InputError("{} is null", name);
  return pointer;
}

// `things` is what there are `count` of.
std::size_t checked_index(std::size_t index, std::size_t count, std::string_view things);
double checked_time(double seconds);
SimTime checked_step(double seconds, std::string_view name);
glm::ivec2 picture_size(std::uint32_t width, std::uint32_t height);
glm::i64vec4 origin_of(std::span<const std::int64_t, 4> origin);
Region region_of(const spindrift_grid& grid);
PointSources sources_of(const spindrift_points& points);

// Room for `count` results of `each` bytes. `target` is the output's GL buffer, if it names one.
Destination destination_of(const spindrift_output& output, const GlTarget* target,
                           std::size_t count, std::size_t each, std::string_view name);

// Kernels read their inputs again after they have begun to write.
void require_apart(Destination output, Destination other);
void require_apart(Destination output, Source input);

}  // namespace spindrift::capi
