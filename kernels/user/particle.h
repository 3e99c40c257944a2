// Calls a user's `start` or `update` for each particle. shaders/user/swarm.glsl is the other half.
#pragma once

GROUP_OF(128)

#define intrinsic_source(i, index) gather(LENT(source##i), index)
#define intrinsic_word(i, index) gather(LENT(words##i), index)

#include "neighbours/cells.h"
#include "user/call.h"

STRUCT(ParticleArgs) {
  Given given;
  CellLayout grid;  // It has no cells unless the particles have been sorted into them.
  uint count;
};

// The sources are the sorted positions and velocities, and the words are the cells and then the
// rest of each particle: a plane for each word, in the order of their numbers.
KERNEL(ParticleArgs, WRITES(uint, stops) MAY_READ(float4, source0) MAY_READ(float4, source1)
                         MAY_READ(uint, words0) READS(uint, words1) WRITES(float4, positions)
                             WRITES(float4, velocities) WRITES(uint, next_words)) {
  CLAIM(item);
  const uint first = args.given.first + item.x;
  const bool is_sorted = args.grid.side > 0u;
  const Float4 position = is_sorted ? load(source0, first) : load(positions, first);
  const Float4 moving = is_sorted ? load(source1, first) : load(velocities, first);
  BEGIN_CALL(call);
  LEND(call, source0);
  LEND(call, source1);
  LEND(call, words0);
  LEND(call, words1);
  REPEAT(i, 0, 4) {
    call.inputs[i] = as_uint(COMPONENT(position, i));
    call.inputs[4 + i] = as_uint(COMPONENT(moving, i));
  }
  call.inputs[8] = each_item(item) + args.given.first;
  call.inputs[9] = corner_around(xyz(position), args.grid);
  RUN_USER_CODE(call);

  Float kept[7];
  REPEAT(i, 0, 7) kept[i] = tamed(call.outputs[i], 1e6f);
  store(positions, first, vec4(kept[0], kept[1], kept[2], kept[3]));
  store(velocities, first, vec4(kept[4], kept[5], kept[6], moving.w));
  REPEAT(i, 0, OWN_WORDS)
    scatter(next_words, as_uint(to_int(moving.w)) + args.count * i, call.outputs[7 + i]);
}
