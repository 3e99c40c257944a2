// What a stress test watches: OpenGL's complaints, the kernels' numbers, and memory.
#pragma once

#include "lab/lab.h"

namespace spindrift::test {

// From now on, each error that the current context reports through KHR_debug fails the test.
void fail_on_gl_errors();

// LeakSanitizer can tell a driver's leaks from the program's only if the driver is there at the
// end.
void keep_drivers_loaded();

// Whether all that the last frame's kernels left, samples or positions, is finite.
bool is_finite(const Lab& lab);

struct Footprint {
  // The lab's background thread must be idle.
  explicit Footprint(const Lab& lab);

  std::int64_t heap;
  std::int64_t gpu = 0;  // Less what the driver says is free, so only a change means anything.
  std::uint64_t allocated = 0;  // By all the backends.
  int gl_objects = 0;           // Buffers and textures.
};

}  // namespace spindrift::test
