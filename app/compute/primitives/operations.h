// The kernels' arguments and ways to reduce, as the host sees them.
#pragma once

#include "prelude/host.h"

#include "primitives/args.h"

namespace spindrift::primitives {

#define FUNCTION inline
#include "primitives/operations.h"
#undef FUNCTION

}  // namespace spindrift::primitives
