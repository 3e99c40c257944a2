// What a kernel declares about itself. The build reads these lines, and compilers skip them.
#pragma once

#define GROUP_OF(size)
#define SPECIALISE(name, first, last)
#define SWITCH(name)

// Buffers that a launch may leave out.
#define MAY_READ READS
#define MAY_WRITE WRITES
