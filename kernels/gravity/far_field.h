// Walks the tree once for each target: a cluster, or a group. Far nodes go into its expansion, and
// the rest into its list. A group starts from its cluster's roots.
#pragma once

GROUP_OF(64)
SWITCH(CLUSTERS)

#include "gravity/expansion.h"
#include "gravity/target.h"
#include "gravity/walk.h"

// An attempt that takes more is given up. All of them together stay under the 65,535 turns at which
// Mesa's software renderer ends a loop.
#define MOST_TURNS 4096u

// A group's list has room for its cluster's roots, and for those on the way down to itself.
#define MOST_WORDS (LIST_WORDS - (CLUSTERS ? 32u : 3u))

#define BOUNDS_OF(group) \
  bounds_from(gather(bounds, (group) << 1), gather(bounds, ((group) << 1) + 1u))

FUNCTION Bounds cluster_bounds(READABLE(float4, bounds), Uint cluster, uint groups) {
  const Uint first = cluster * CLUSTER_GROUPS;
  Float3 low = BOUNDS_OF(first).centre;
  Float3 high = low;
  for (uint i = 0u; i < CLUSTER_GROUPS; ++i) {
    const Bounds each = BOUNDS_OF(select(first + i < groups, first + i, first));
    low = lesser(low, each.centre - each.reach);
    high = greater(high, each.centre + each.reach);
  }
  Bounds all_of = box_between(low, high);
  for (uint i = 0u; i < CLUSTER_GROUPS; ++i) {
    const Bounds each = BOUNDS_OF(select(first + i < groups, first + i, first));
    all_of.radius = max(all_of.radius, rough_length(each.centre - all_of.centre) + each.radius);
    all_of.weakest = min(all_of.weakest, each.weakest);
  }
  return all_of;
}

// The error of an expansion is that of the first terms which it leaves out. The one that comes from
// the target's size alone is no smaller for the node being opened, as its children's add up. So a
// node is allowed that in proportion to how much of the sky it covers.
FUNCTION Bool is_far(Float mass, Shape shape, Float square, Float inverse, Float radius,
                     Float tolerance) {
  const Float distance = square * inverse;
  const Float gap = fma(shape.radius + radius, -0.5f, distance);
  const Float scale = inverse * inverse * inverse * mass;
  const Float spread = trace(shape.spread);
  const Float by_node = spread * fma(radius, 2.0f, shape.outskirts) * scale;
  const Float by_target = radius * radius * radius * 0.3f * scale;
  return distance > shape.radius + radius && tolerance * (gap * gap) >= by_node &&
         tolerance * fma(square, 0.005f, spread) >= by_target;
}

KERNEL(WalkArgs, READS(float4, positions) READS(float4, shapes) READS(float4, bounds)
                     MAY_READ(uint, cluster_lists) WRITES(uint, lists) WRITES(float4, expansions)) {
  CLAIM(item);
  const Tree tree = args.tree;
  const Uint own = each_item(item) + (CLUSTERS ? 0u : args.first_group);
  const uint own_bodies = CLUSTERS ? CLUSTER_GROUPS * GROUP_BODIES : GROUP_BODIES;
  const Bounds target =
      CLUSTERS ? cluster_bounds(PASS(bounds), own, tree.bodies / GROUP_BODIES) : BOUNDS_OF(own);
  const Float tolerance = target.weakest * args.tolerance;
  const Uint head = each_item(item) * LIST_WORDS;

  const bool inherits = !CLUSTERS && args.clusters > 0u;
  const Uint inherited_head = (own >> 4) * LIST_WORDS;
  Uint inherited = 1u;
  if (inherits) inherited = gather(cluster_lists, inherited_head) >> 16;

  Expansion expansion = no_expansion();
  Walk walk = unstarted();
  Uint entries = 0u;
  Uint roots = 0u;
  Uint turns = 0u;
  Uint coarsest = 0u;  // Nodes up to this level are left for smaller targets to open.
  NO_UNROLL
  while (any_lane(has_more(walk, inherited))) {
    const Bool takes = wants_root(walk, inherited);
    Uint root = ROOT(0u, tree.top, 1u);
    if (inherits && any_lane(takes))
      root = gather(cluster_lists, inherited_head + (LIST_WORDS - 1u) - walk.roots_taken);
    walk = at_root(walk, takes, root);

    // Bits for the siblings: those that are not far, and among them the points and the crowds.
    Uint near = 0u;
    Uint points = 0u;
    Uint crowds = 0u;
    const Uint node = first_node(walk, tree);
    const Uint own_part = own_siblings(walk, own * own_bodies, own_bodies);
    const Uint others = walk.which ^ (walk.which & own_part);
    REPEAT(i, 0, 4) {
      const Float4 source = gather(positions, node + (tree.bodies + i));
      const Shape shape = SHAPE_OF(node + i);
      const Float3 apart = xyz(source) - target.centre;
      const Float square = softened_square(apart, tree.softening_squared);
      const Float inverse = inverse_square_root(square);
      const Bool counts = has_bit(others, i) && source.w > 0.0f;
      const Bool far = counts && is_far(source.w, shape, square, inverse, target.radius, tolerance);
      expansion = expanded(expansion, apart, select(far, inverse, 0.0f), source.w, shape.spread,
                           target.radius);
      const Float nearest = softened_square(outside(target, apart), tree.softening_squared);
      near = near | bit_if(counts && !far, i);
      points = points | bit_if(is_whole(source.w, shape, nearest, 1.0f, tolerance), i);
      crowds = crowds | bit_if(shape.radius < target.radius * (CLUSTERS ? 2.0f : 0.35f), i);
    }

    // What is small beside the target is near only a part of it.
    const Bool fine = walk.level > coarsest;
    points = select(coarsest < tree.top, points & near, 0u);
    Uint left =
        select(fine, select(walk.level > 2u, crowds, CLUSTERS ? 15u : 0u), 15u) & (near ^ points);
    Uint opened = near ^ points ^ left;
    // A target's own nodes are opened down to its size. Its bodies then take the rest themselves.
    const Bool above_own = walk.level > (CLUSTERS ? 4u : 2u);
    opened = opened | select(above_own, walk.which & own_part, 0u);
    if (CLUSTERS) {
      left = left | points | select(above_own, 0u, walk.which & own_part);
    } else {
      const Uint leaves = select(walk.level == 1u, opened, 0u);
      opened = opened ^ leaves;
      const Bool adds = (points | leaves) != 0u;
      entries = entries + select(adds, 1u, 0u);
      if (any_lane(adds))
        scatter(lists, head + select(adds, entries, 0u), node << 6 | leaves << 4 | points);
    }
    roots = roots + select(left != 0u, 1u, 0u);
    if (any_lane(left != 0u)) {
      scatter(lists, head + select(left != 0u, LIST_WORDS - roots, 0u),
              ROOT(walk.first_body, walk.level, left));
    }
    turns = turns + select(walk.which != 0u, 1u, 0u);
    walk = descended(walk, opened);

    // A list that does not fit is made again of larger parts. At the top it is sure to.
    const Bool overflows = entries + roots > MOST_WORDS || turns > MOST_TURNS;
    if (SELDOM(any_lane(overflows))) {
      expansion = kept_unless(overflows, expansion);
      walk = restarted_if(overflows, walk);
      entries = select(overflows, 0u, entries);
      roots = select(overflows, 0u, roots);
      turns = select(overflows, 0u, turns);
      coarsest = coarsest + select(overflows, 2u, 0u);
    }
  }

  scatter(lists, head, entries | roots << 16);
  Float4 records[EXPANSION_RECORDS];
  records[0] = joined(target.centre, target.radius);
  to_records(expansion, records);
  const uint first = (CLUSTERS ? 0u : EXPANSION_RECORDS * args.clusters) + item.x;
  const uint stride = CLUSTERS ? args.clusters : args.groups;
  REPEAT(i, 0, EXPANSION_RECORDS) store(expansions, first + i * stride, records[i]);
}
