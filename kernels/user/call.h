// How a kernel calls the code that app/language writes from a user's GLSL, and what that code is
// written in besides the dialect.
//
//   BEGIN_CALL(call);
//   call.inputs[0] = ...;
//   RUN_USER_CODE(call);
//   ... call.outputs[0] ...
//
// The kernel has `given` among its arguments, and a buffer `stops`.
#pragma once

#include "user/args.h"
#include "user/integers.h"

// A variable that a function is handed, and may change: its parameter, its argument, its use.
#if defined(TARGET_OPENCL)
#define REFERENCE(Type, name) Type* name
#define ADDRESS(variable) &variable
#define AT(name) (*name)
#elif defined(TARGET_GLSL)
#define REFERENCE(Type, name) inout Type name
#define ADDRESS(variable) variable
#define AT(name) name
#else
#define REFERENCE(Type, name) Type& name
#define ADDRESS(variable) variable
#define AT(name) name
#endif

// Only GLSL has a variable that is global to one item. Elsewhere the functions pass it along.
#ifdef TARGET_GLSL
#define GLOBAL(Type, name) Type name;
#define MAKE_GLOBAL(Type, name)
#define TAKES(Type, name)
#define GIVES(name)
#define USER_FUNCTION
#else
#define GLOBAL(Type, name)
#define MAKE_GLOBAL(Type, name) \
  Type name##_itself;           \
  REFERENCE(Type, name) = ADDRESS(name##_itself);
#define TAKES(Type, name) , REFERENCE(Type, name)
#define GIVES(name) , name
#define USER_FUNCTION FUNCTION
#endif

#if defined(TARGET_GLSL) && !FAST_MATHS
#define EXACT precise
#else
#define EXACT const
#endif

#ifdef TARGET_OPENCL
#define Float(constant) (constant)
#define Uint(constant) (constant)
#define Bool(constant) (constant)
#define IN_ARGUMENTS __constant
#define IN_BUFFER __global
#else
#define IN_ARGUMENTS
#define IN_BUFFER
#endif

// Told to flush subnormal numbers, NVRTC rounds a sum of two constants away from zero at a tie. So
// it sees only those that are short enough to add exactly, such as the bounds of loops.
#if defined(TARGET_CUDA) && !FAST_MATHS
FUNCTION float hidden_if_long(float constant) {
  if ((as_uint(constant) & 0xFFFu) != 0u) asm("" : "+f"(constant));
  return constant;
}
#define Float(constant) hidden_if_long(constant)
#endif

STRUCT(Call) {
  Uint inputs[10];
  Uint outputs[7 + MOST_OWN_WORDS];
  Uint fuel;  // Negative once it has run out.
  Uint stop;
#ifndef TARGET_GLSL
  IN_ARGUMENTS const Given* given;
  IN_BUFFER const float4 *source0, *source1, *source2, *source3;
  IN_BUFFER const uint *words0, *words1;
#endif
#ifdef TARGET_OPENCL
  __local float* exchanged;
#endif
};
GLOBAL(Call, call)

#ifdef TARGET_GLSL
#define GIVEN args.given
#define LENT(buffer) buffer
#define LEND(call, buffer)
#define MAKE_CALL(call)
#define CALL_ARGUMENT(call)
#else
#define GIVEN (*AT(call).given)
#define LENT(buffer) AT(call).buffer
#define LEND(call, buffer) call.buffer = buffer
#define MAKE_CALL(call) \
  Call call;            \
  call.given = &args.given
#define CALL_ARGUMENT(call) , ADDRESS(call)
#endif

#include "user/lanes.h"

// What shaders/user/library.glsl is built on. A kernel that lends buffers defines the last two.
#define intrinsic_given(i) \
  vec4(GIVEN.fours[i].x, GIVEN.fours[i].y, GIVEN.fours[i].z, GIVEN.fours[i].w)
#define intrinsic_input(i) AT(call).inputs[i]
#define intrinsic_output(i, value) AT(call).outputs[i] = value
#ifndef intrinsic_source
#define intrinsic_source(i, index) vec4(0.0f, 0.0f, 0.0f, 0.0f)
#endif

// Charges for a turn of a loop, and says which items must leave it. Of loops within loops, the one
// that has taken the most turns is blamed.
USER_FUNCTION Bool is_spent(Bool on, uint cost, uint turns, uint line TAKES(Call, call)) {
  AT(call).fuel = AT(call).fuel - select(on, cost, 0u);
  const Bool spent = on && is_negative(AT(call).fuel);
  if (SELDOM(any_lane(spent))) {
    const uint blame = (turns < 2047u * 16u ? turns / 16u + 1u : 2048u) << LINE_BITS | line;
    AT(call).stop = select(spent && AT(call).stop < blame, Uint(blame), AT(call).stop);
    AT(call).fuel = select(spent, Uint(0xFFFFFFFFu), AT(call).fuel);
  }
  return spent;
}
#define IS_SPENT(on, cost, turns, line) \
  is_spent(on, cost + GIVEN.turn_cost, turns, line GIVES(call))

// Once Mesa's software renderer has ended one loop early, it ends every later one after a turn.
#ifdef TARGET_GLSL
#define CHECK_FOR_CUT_OFF(call)                                   \
  uint turns = 0u;                                                \
  for (uint i = 0u; i < args.given.two; ++i) turns += turns + 1u; \
  if (turns != 3u && call.stop == 0u) call.stop = CUT_OFF
#else
#define CHECK_FOR_CUT_OFF(call)
#endif

// Once an item has been stopped, those that start later get no fuel, so the launch soon ends.
#define BEGIN_CALL(call)                                    \
  MAKE_CALL(call);                                          \
  SHARE_LANES(call);                                        \
  const bool is_hopeless = MAY_STOP != 0 && stops[0] != 0u; \
  call.fuel = is_hopeless ? 0u : FUEL;                      \
  call.stop = 0u

#define RUN_USER_CODE(call)                                       \
  run_user_code(Bool(true) CALL_ARGUMENT(call));                  \
  if (MAY_STOP != 0) {                                            \
    CHECK_FOR_CUT_OFF(call);                                      \
    if (any_lane(call.stop != 0u) && !is_hopeless)                \
      scatter(stops, select(call.stop != 0u, 0u, 1u), call.stop); \
  }

USER_FUNCTION void run_user_code(Bool on TAKES(Call, call));

// What is not a number, or is infinite, would spread to everything that is made of it. And targets
// round the smallest numbers differently.
FUNCTION Float tamed(Uint bits, float most) {
  const Float value = select(is_number(as_float(bits)), as_float(bits), 0.0f);
  return select(abs(value) < 1e-30f, 0.0f, limited(value, most));
}

// Each noise that the code calls may have a table to fill.
#undef GROUP_SETUP
#define GROUP_SETUP \
  GROUP_SETUP_2d;   \
  GROUP_SETUP_3d;   \
  GROUP_SETUP_4d
