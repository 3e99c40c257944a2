// Gives each body its place along a Hilbert curve, as a key of 63 bits.
#pragma once

GROUP_OF(256)

#include "common/math.h"
#include "gravity/args.h"

#define AXIS_BITS 21

// The low seven bits, three places apart.
FUNCTION Uint spaced(Uint bits) {
  bits = bits & 0x7Fu;
  bits = (bits | bits << 8) & 0x700Fu;
  bits = (bits | bits << 4) & 0x430C3u;
  return (bits | bits << 2) & 0x49249u;
}

// John Skilling's transform, from "Programming the Hilbert curve". Interleaving the axes' bits then
// gives the key.
FUNCTION void to_curve(INOUT Uint axes[3]) {
  REPEAT(step, 1, AXIS_BITS) {
    const uint bit = 1u << (AXIS_BITS - step);
    REPEAT(i, 0, 3) {
      const Bool inverts = (axes[i] & bit) != 0u;
      const Uint exchanged = select(inverts, 0u, (axes[0] ^ axes[i]) & (bit - 1u));
      axes[0] = axes[0] ^ select(inverts, bit - 1u, exchanged);
      axes[i] = axes[i] ^ exchanged;
    }
  }
  axes[1] = axes[1] ^ axes[0];
  axes[2] = axes[2] ^ axes[1];
  Uint flips = axes[2] >> 1;
  REPEAT(i, 0, 5) flips = flips ^ (flips >> (1 << i));
  REPEAT(i, 0, 3) axes[i] = axes[i] ^ flips;
}

// Takes all of space into the cube from -2 to 2. What is beyond -1 and 1 comes in by its logarithm,
// so that a far outlier takes no bits from the rest.
FUNCTION Float3 drawn_in(Float3 at) {
  const Float reach = max(max(max(abs(at.x), abs(at.y)), abs(at.z)), 1.0f);
  return at * (fma(min(linear_log2(reach), 31.0f), 0.03125f, 1.0f) * reciprocal(reach));
}

FUNCTION Uint cell_along(Float coordinate) {
  return as_uint(to_int(fma(coordinate, 524288.0f, 1048576.0f)));
}

// The middle and the width of all but a hundredth of the bodies on each side.
FUNCTION Float4 extent_of(READABLE(float, survey)) {
  Float middle[3];
  Float width = 1e-12f;
  REPEAT(axis, 0, 3) {
    const Float low = survey[axis * SURVEYED + SURVEYED / 100u];
    const Float high = survey[axis * SURVEYED + SURVEYED - 1u - SURVEYED / 100u];
    middle[axis] = lerp(low, high, 0.5f);
    width = max(width, high - low);
  }
  return vec4(middle[0], middle[1], middle[2], width);
}

KERNEL(SlabArgs,
       READS(float4, positions) READS(float, survey) WRITES(uint, keys) WRITES(uint, order)) {
  CLAIM(item);
  const Float4 cube = extent_of(PASS(survey));
  const Float3 from_middle = xyz(load(positions, args.first + item.x)) - xyz(cube);
  // Off centre, so that the curve's largest cuts pass through neither a core nor a disc.
  const Float3 at =
      drawn_in(add_scaled(vec3(0.3333f, 0.3333f, 0.3333f), from_middle, 0.4f * reciprocal(cube.w)));
  Uint axes[3];
  axes[0] = cell_along(at.x);
  axes[1] = cell_along(at.y);
  axes[2] = cell_along(at.z);
  to_curve(axes);

  Uint thirds[3];
  REPEAT(i, 0, 3) {
    thirds[i] =
        spaced(axes[0] >> 7 * i) << 2 | spaced(axes[1] >> 7 * i) << 1 | spaced(axes[2] >> 7 * i);
  }
  const Uint body = each_item(item) + args.first;
  scatter(keys, body + body, thirds[0] | thirds[1] << 21);
  scatter(keys, body + body + 1u, thirds[1] >> 11 | thirds[2] << 10);
  store(order, args.first + item.x, body);
}
