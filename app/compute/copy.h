// Moves a buffer's contents from one backend to another, by the quickest way that both have.
#pragma once

#include "compute/backend.h"

namespace spindrift {

// As much of the start of `from` as fits in `to`. The two backends may be the same.
void copy_between(Backend& source, const Buffer& from, Backend& target, Buffer& to);

}  // namespace spindrift
