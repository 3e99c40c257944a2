// The gradient that a hash gives a lattice point.
#pragma once

#include "noise/lattice.h"

// `magnitude`, negated if that bit of `bits` is set.
FUNCTION Float signed_by(Float magnitude, Uint bits, int bit) {
  return as_float(as_uint(magnitude) ^ ((bits << (31 - bit)) & 0x80000000u));
}

// The twelve directions to a cube's edges, doubled; then four of them again, as Perlin has it.
//
// Each constant holds one component of all sixteen, two bits apiece. Moved to the top of a float,
// those bits read as 0, 2 or -2, so the lookup touches no memory.
FUNCTION Vector cube_edge(Uint index) {
  const Uint twice_the_index = index << 1;
  Vector gradient = zero_vector();
  gradient.axis[0] = as_float((0x7777004Cu << twice_the_index) & 0xC0000000u);
  gradient.axis[1] = as_float((0x5F007777u << twice_the_index) & 0xC0000000u);
  gradient.axis[2] = as_float((0x005F5F13u << twice_the_index) & 0xC0000000u);
  return gradient;
}

// The 32 directions to a tesseract's edges, from the low five bits.
FUNCTION Vector tesseract_edge(Uint bits) {
  const Int group = as_int(bits & 24u);
  const Float first = signed_by(1.0f, bits, 0);
  const Float second = signed_by(1.0f, bits, 1);
  const Float third = signed_by(1.0f, bits, 2);
  Vector gradient;
  gradient.axis[0] = select(group < 24, first, 0.0f);
  gradient.axis[1] = select(group < 16, second, select(group < 24, 0.0f, first));
  gradient.axis[2] = select(group < 8, third, select(group < 16, 0.0f, second));
  gradient.axis[3] = select(group < 8, 0.0f, third);
  return gradient;
}

// Eight directions: one long and one short component, from the low three bits.
FUNCTION Vector knights_move(Uint bits, float first, float second) {
  const Float a = signed_by(first, bits, 0);
  const Float b = signed_by(second, bits, 1);
  const Bool swapped = as_int(bits << 29) < 0;
  Vector gradient = zero_vector();
  gradient.axis[0] = select(swapped, b, a);
  gradient.axis[1] = select(swapped, a, b);
  return gradient;
}

FUNCTION Vector numbered_gradient(Uint index) {
  if (DIMENSIONS == 2) return knights_move(index, 1.0f, 0.41421356f);
  if (DIMENSIONS == 3) return cube_edge(index);
  return tesseract_edge(index);
}

#define GRADIENTS (DIMENSIONS == 2 ? 8u : DIMENSIONS == 3 ? 12u : 32u)

// A GPU's group works them all out when it starts. That is only known to pay on NVIDIA's GPUs, and
// it slows llvmpipe by half. OpenCL has no group memory that a function could name.
#if defined(TARGET_CUDA) || defined(GL_NV_gpu_shader5)
GROUP_SHARED float4 known_gradients[GRADIENTS];
#undef GROUP_SETUP
#define GROUP_SETUP                                                             \
  if (item_in_group < GRADIENTS)                                                \
    known_gradients[item_in_group] = as_four(numbered_gradient(item_in_group)); \
  wait_for_group()

FUNCTION Vector looked_up(Uint index) { return as_vector(known_gradients[index]); }
#elif defined(ONE_ITEM)
// A single item reads them from memory.
static constexpr Vector looked_up(Uint index) {
  static constexpr auto known_gradients = [] {
    std::array<Vector, GRADIENTS> all{};
    for (uint i = 0; i < GRADIENTS; ++i) all[i] = numbered_gradient(i);
    return all;
  }();
  return known_gradients[index];
}
#else
// A CPU with enough lanes works them all out at compile time, and only shuffles them.
FUNCTION Vector looked_up(Uint index) {
  if (LANES < GRADIENTS) return numbered_gradient(index);
  Vector gradient = numbered_gradient(each_lane(0u));
  EACH_AXIS(axis) gradient.axis[axis] = from_lane(gradient.axis[axis], index);
  return gradient;
}
#endif

// Twelve times the hash's fraction. For a square, as every hash here is, the two ways agree.
FUNCTION Uint one_of_twelve(Uint hash) {
  return LANES > 1 ? (hash - (hash >> 2)) >> 28 : mul_hi(hash, 12u);
}

// All equally likely and, above one dimension, equally long.
FUNCTION Vector gradient_at(Uint key) {
  const Uint hash = point_hash(key);
  if (DIMENSIONS == 2) return looked_up(hash >> 29);
  if (DIMENSIONS == 3) return looked_up(one_of_twelve(hash));
  if (DIMENSIONS == 4) return looked_up(hash >> 27);
  Vector gradient = zero_vector();
  gradient.axis[0] = to_float(as_int(hash)) * UNIT_DRAW;
  return gradient;
}

FUNCTION Vector classic_gradient(Uint hash, int axes) {
  if (axes == 2) return knights_move(hash, 1.0f, 2.0f);
  if (axes == 3) return cube_edge(hash & 15u);
  if (axes == 4) return tesseract_edge(hash);
  Vector gradient = zero_vector();
  gradient.axis[0] = signed_by(to_float(as_int(hash & 7u)) + 1.0f, hash, 3);
  return gradient;
}
