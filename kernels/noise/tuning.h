// Ways of writing things that keep NVIDIA's compilers from slowing the noise. None changes a value.
#pragma once

#ifdef TARGET_GLSL
// Choosing among literals hides the arithmetic from `precise`, which would keep it from folding.
int KNOWN(int axis) { return axis == 0 ? 0 : axis == 1 ? 1 : axis == 2 ? 2 : 3; }
// The compiler takes a precise comparison through a float to combine it, but not a negated one.
#define at_least(a, b) (!((a) < (b)))
#else
#define KNOWN(axis) (axis)
#define at_least(a, b) ((a) >= (b))
#endif

// Of floats that are not negative. Hopper takes the least of three integers in one step.
#if defined(TARGET_CUDA) || defined(TARGET_OPENCL)
#define lesser(a, b) as_float(min(as_uint(a), as_uint(b)))
#else
#define lesser min
#endif

#ifdef TARGET_CUDA
// NVRTC puts arithmetic off until its result is needed, however many registers its inputs take.
#define WORK_OUT_NOW(value) asm volatile("" : "+f"(value))
// An argument whose index is the same for all threads comes through a cache of a few lines, which
// warps at different indices keep emptying. This hides that, by adding a zero.
#define WIDELY_READ(index) ((index) + threadIdx.y)
#else
#define WORK_OUT_NOW(value)
#define WIDELY_READ(index) (index)
#endif
