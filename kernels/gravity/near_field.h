// Gives each body its acceleration: from the expansions of its cluster and its group, the group's
// other bodies, and the group's list.
#pragma once

GROUP_OF(128)
SWITCH(FINE)  // As in gravity/far_field.h.

#include "gravity/expansion.h"
#include "gravity/walk.h"

FUNCTION Pull pulled_by(Pull pull, Float3 at, Float4 source, float softening_squared) {
  const Float3 apart = xyz(source) - at;
  const Float square = softened_square(apart, softening_squared);
  return pulled_along(pull, apart, square, over_cube(source.w, square, FINE));
}

FUNCTION Pull pulled_by_whole(READABLE(float4, shapes), Pull pull, Float3 at, uint node,
                              Float4 source, float softening_squared) {
  if (!FINE) return pulled_by(pull, at, source, softening_squared);
  const Shape shape = shape_from(FOR_ALL(shapes[2u * node]), FOR_ALL(shapes[2u * node + 1u]));
  const Float3 apart = xyz(source) - at;
  const Float inverse = inverse_square_root(softened_square(apart, softening_squared));
  return pulled_by_node(pull, apart * inverse, inverse, source.w, shape.spread);
}

FUNCTION Pull far_pull(READABLE(float4, expansions), uint first, uint stride, Float3 at) {
  Float4 records[EXPANSION_RECORDS];
  REPEAT(i, 0, EXPANSION_RECORDS) records[i] = FOR_ALL(expansions[first + i * stride]);
  const Float radius = records[0].w;
  return pull_at(from_records(records), (at - xyz(records[0])) * reciprocal(radius), radius);
}

// All of a group's bodies take the same sources, so none of this branches apart.
FUNCTION Pull shared_pull(READABLE(float4, positions), READABLE(float4, shapes),
                          READABLE(uint, lists), Pull pull, Uint own, Float3 at, uint first,
                          uint head, Tree tree) {
  NO_UNROLL
  for (uint other = first; other < first + GROUP_BODIES; other += 4u) {
    REPEAT(i, 0, 4) {
      Float4 source = FOR_ALL(positions[other + i]);
      source.w = select(own == other + i, 0.0f, source.w);
      pull = pulled_by(pull, at, source, tree.softening_squared);
    }
  }
  const uint entries = lists[head] & 0xFFFFu;
  uint next = lists[head + 1u];
  NO_UNROLL
  for (uint index = 1u; index <= entries; ++index) {
    const uint entry = next;
    next = lists[head + index + 1u];  // Asking early hides the wait.
    const uint node = (entry >> 8) * 4u;
    float4 siblings[4];
    REPEAT(i, 0, 4) siblings[i] = positions[tree.bodies + node + i];
    REPEAT(i, 0, 4) {
      if ((entry & (1u << i)) != 0u)
        pull = pulled_by_whole(PASS(shapes), pull, at, node + i, FOR_ALL(siblings[i]),
                               tree.softening_squared);
    }
    NO_UNROLL
    for (uint leaves = (entry >> 4) & 15u; leaves != 0u; leaves &= leaves - 1u) {
      // Two bits of the constant give the place of the lowest bit.
      const uint leaf = node + ((0x12131210u >> (leaves + leaves)) & 3u);
      REPEAT(i, 0, 4) {
        pull = pulled_by(pull, at, FOR_ALL(positions[4u * leaf + i]), tree.softening_squared);
      }
    }
  }
  return pull;
}

// A body's own walk that runs out of turns is kept in `paused`, and counts itself in `unfinished`.
// A launch that resumes goes on from there.
KERNEL(WalkArgs, READS(float4, positions) READS(float4, shapes) READS(float, strengths)
                     READS(uint, lists) READS(float4, expansions) WRITES(float4, accelerations)
                         WRITES(uint4, paused) WRITES(uint, unfinished)) {
  CLAIM(item);
  const Tree tree = args.tree;
  const uint in_batch = item.y * BODIES_A_ROW + item.x;
  const uint group = in_batch / GROUP_BODIES;
  if (group >= args.groups) return;
  const uint head = group * args.list_words;
  const uint roots = lists[head] >> 16;
  const uint body = args.first_group * GROUP_BODIES + in_batch;
  if (args.resumes != 0u && roots == 0u) return;
  const Float3 at = xyz(load(positions, body));

  Pull pull;
  Walk walk = unstarted();
  if (args.resumes == 0u) {
    // The groups' expansions follow the clusters'.
    pull = far_pull(PASS(expansions), EXPANSION_RECORDS * args.clusters + group, args.groups, at);
    if (args.clusters > 0u) {
      const Pull farther =
          far_pull(PASS(expansions), body / (CLUSTER_GROUPS * GROUP_BODIES), args.clusters, at);
      pull.acceleration = pull.acceleration + farther.acceleration;
      pull.depth = pull.depth + farther.depth;
    }
    pull = shared_pull(PASS(positions), PASS(shapes), PASS(lists), pull, each_lane(body), at,
                       body - body % GROUP_BODIES, head, tree);
  } else {
    const Float4 so_far = load(accelerations, body);
    pull.acceleration = xyz(so_far);
    pull.depth = so_far.w;
    walk = unpacked(load(paused, body));
  }

  if (SELDOM(roots > 0u)) {
    const Float tolerance = load(strengths, body) * args.tolerance;
    NO_UNROLL
    for (uint turn = 0u; turn < args.turns && any_lane(has_more(walk, roots)); ++turn) {
      const Bool takes = wants_root(walk, roots);
      if (any_lane(takes))
        walk =
            at_root(walk, takes, gather(lists, (head + args.list_words - 1u) - walk.roots_taken));
      const Bool are_nodes = walk.level > 0u;
      const Uint node = select(are_nodes, first_node(walk, tree), 0u);
      const Uint first = select(are_nodes, node + tree.bodies, walk.first_body);
      Uint opened = 0u;
      REPEAT(i, 0, 4) {
        const Float4 source = gather(positions, first + i);
        const Shape shape = SHAPE_OF(node + i);
        const Float3 apart = xyz(source) - at;
        const Float square = softened_square(apart, tree.softening_squared);
        const Float inverse = inverse_square_root(square);
        const Bool counts = has_bit(walk.which, i) && source.w > 0.0f;
        const Bool opens = counts && are_nodes &&
                           !is_whole(source.w, shape, square, shape.outskirts * inverse, tolerance);
        // A body has no spread.
        Symmetric spread = shape.spread;
        spread.diagonal = spread.diagonal * select(are_nodes, 1.0f, 0.0f);
        spread.across = spread.across * select(are_nodes, 1.0f, 0.0f);
        const Float kept = select(counts && !opens, inverse, 0.0f);
        pull = pulled_by_node(pull, apart * kept, kept, source.w, spread);
        opened = opened | bit_if(opens, i);
      }
      walk = descended(walk, opened);
    }
    store(paused, body, packed_walk(walk));
    if (any_lane(has_more(walk, roots))) {
      const Uint first_word = 0u;
      atomic_add(unfinished, first_word, select(has_more(walk, roots), 1u, 0u));
    }
  }
  store(accelerations, body, joined(pull.acceleration, pull.depth));
}
