// The primitives over oneTBB, for buffers that are HostMemory.
#pragma once

#include <oneapi/tbb/task_arena.h>

#include "compute/primitives/primitives.h"

namespace spindrift::cpu {

std::unique_ptr<Primitives> make_primitives(Backend& backend, tbb::task_arena& arena);

}  // namespace spindrift::cpu
