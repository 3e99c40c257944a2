// What a kernel declares about itself. The build reads these lines, and compilers skip them.
#pragma once

#define GROUP_OF(size)
#define SPECIALISE(name, first, last)
#define SWITCH(name)
#define GPU_SWITCH(name)
#define ALSO_ALONE

// One that does no arithmetic on floats itself, and so need not be made precise in GLSL.
#define PLAIN_FUNCTION FUNCTION

// Buffers that a launch may leave out.
#define MAY_READ READS
#define MAY_WRITE WRITES
