// The part of the kernel dialect that is the same wherever the CPU runs it.
#pragma once

#include "prelude/declarations.h"

#define TARGET_CPU

#define SELDOM(condition) __builtin_expect(condition, false)
#define NO_UNROLL _Pragma("GCC unroll 1")
#define MAY_UNROLL NO_UNROLL
#define PASS(name) name
#define INOUT

// NOLINTBEGIN(bugprone-macro-parentheses): these arguments are types and declarations.
#define REPEAT(i, from, to) _Pragma("GCC unroll 32") for (int i = from; i < to; ++i)
#define LONG_REPEAT(i, from, to) _Pragma("GCC unroll 4") for (int i = from; i < to; ++i)
#define TABLE(type, name, size) static constexpr type name[size]
#define READABLE(type, name) const type* __restrict name
#define WRITABLE(type, name) type* __restrict name
// NOLINTEND(bugprone-macro-parentheses)
