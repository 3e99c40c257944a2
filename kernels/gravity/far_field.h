// Walks the tree once for each target: a cluster, or a group. Far nodes go into its expansion, and
// the rest into its list. A group starts from its cluster's roots.
#pragma once

GROUP_OF(64)
SWITCH(CLUSTERS)
// Whether the listed nodes pull with their quadrupoles, which a tight accuracy needs far fewer of.
SWITCH(FINE)

#include "gravity/expansion.h"
#include "gravity/target.h"
#include "gravity/walk.h"

// An attempt that takes more is given up. All of them together stay under the 65,535 turns at which
// Mesa's software renderer ends a loop.
#define MOST_TURNS 4096u

// A group's list has room for its cluster's roots, and for those on the way down to itself.
#define MOST_WORDS (args.list_words - (CLUSTERS ? 32u : 3u))

#define OWN_BODIES (CLUSTERS ? CLUSTER_GROUPS * GROUP_BODIES : GROUP_BODIES)

#define BOUNDS_OF(group) \
  bounds_from(gather(bounds, (group) << 1), gather(bounds, ((group) << 1) + 1u))

FUNCTION Bounds cluster_bounds(READABLE(float4, bounds), Uint cluster, uint groups) {
  const Uint first = cluster * CLUSTER_GROUPS;
  Float3 low = BOUNDS_OF(first).centre;
  Float3 high = low;
  for (uint i = 0u; i < CLUSTER_GROUPS; ++i) {
    const Bounds each = BOUNDS_OF(select(first + i < groups, first + i, first));
    low = min3(low, each.centre - each.reach);
    high = max3(high, each.centre + each.reach);
  }
  Bounds all_of = box_between(low, high);
  for (uint i = 0u; i < CLUSTER_GROUPS; ++i) {
    const Bounds each = BOUNDS_OF(select(first + i < groups, first + i, first));
    all_of.radius = max(all_of.radius, rough_length(each.centre - all_of.centre) + each.radius);
    all_of.weakest = min(all_of.weakest, each.weakest);
  }
  return all_of;
}

// The error of an expansion is that of the first terms which it leaves out. These come from the
// node's size.
FUNCTION Bool suits_node(Float mass, Shape shape, Float square, Float inverse, Float radius,
                         Float tolerance) {
  const Float distance = square * inverse;
  const Float gap = fma(shape.radius + radius, -0.5f, distance);
  const Float scale = inverse * inverse * inverse * mass;
  const Float error = trace(shape.spread) * fma(radius, 2.0f, shape.outskirts) * scale;
  return distance > shape.radius + radius && tolerance * (gap * gap) >= error;
}

// This comes from the target's size alone. It is no smaller for the node being opened, as its
// children's add up. So a node is allowed it in proportion to how much of the sky it covers.
FUNCTION Bool suits_target(Float mass, Shape shape, Float square, Float inverse, Float radius,
                           Float tolerance) {
  const Float error = radius * radius * radius * 0.3f * (inverse * inverse * inverse * mass);
  return tolerance * fma(square, FINE ? 0.05f : 0.005f, trace(shape.spread)) >= error;
}

// What has been found of four siblings. Each Uint has a bit for each of them.
STRUCT(Findings) {
  Uint near;
  Uint wholes;  // Every body of the target may take them as a whole.
  Uint crowds;  // They are small beside the target, and so near only a part of it.
};

// Those that are far go into `sum`. As a member of Findings, it triples the time on NVIDIA's
// OpenCL.
FUNCTION Findings with_node(Findings found, INOUT Expansion sum[1], int i, Bool wanted,
                            Float4 source, Shape shape, Bounds target, Float tolerance,
                            float softening_squared) {
  const Float3 apart = xyz(source) - target.centre;
  const Float square = softened_square(apart, softening_squared);
  const Float inverse = inverse_square_root(square);
  const Bool counts = wanted && source.w > 0.0f;
  const Bool may_be_far = suits_target(source.w, shape, square, inverse, target.radius, tolerance);
  const Bool far = counts && may_be_far &&
                   suits_node(source.w, shape, square, inverse, target.radius, tolerance);
  sum[0] =
      expanded(sum[0], apart, select(far, inverse, 0.0f), source.w, shape.spread, target.radius);
  const Float nearest = softened_square(outside(target, apart), softening_squared);
  const Float outskirts = FINE ? shape.outskirts * rough_inverse_root(nearest) * 0.3f : 1.0f;
  Bool whole = is_whole(source.w, shape, nearest, outskirts, tolerance);
  // A quadrupole for every body costs more than opening a node whose children may be far.
  if (FINE) whole = whole && !may_be_far;
  found.near = found.near | bit_if(counts && !far, i);
  found.wholes = found.wholes | bit_if(whole, i);
  found.crowds = found.crowds | bit_if(shape.radius < target.radius * (CLUSTERS ? 2.0f : 0.35f), i);
  return found;
}

// What becomes of those that are not far.
STRUCT(Fates) { Uint wholes, leaves, roots, opened; };

// `own` are those that hold the target. They are opened down to its size, and its parts then take
// the rest themselves. Nodes up to the level `coarsest` are left for them too.
FUNCTION Fates fates_of(Findings found, Uint own, Uint level, Uint coarsest, uint top) {
  Fates fates;
  fates.wholes = select(coarsest < top, found.wholes & found.near, 0u);
  const Uint rest = found.near ^ fates.wholes;
  const Uint small = select(level > 2u, found.crowds, CLUSTERS ? 15u : 0u);
  fates.roots = rest & select(level > coarsest, small, 15u);
  const Bool above_own = level > (CLUSTERS ? 4u : 2u);
  fates.opened = (rest ^ fates.roots) | select(above_own, own, 0u);
  fates.leaves = select(level == 1u, fates.opened, 0u);
  fates.opened = fates.opened ^ fates.leaves;
  if (CLUSTERS) fates.roots = fates.roots | fates.wholes | select(above_own, 0u, own);
  return fates;
}

KERNEL(WalkArgs, READS(float4, positions) READS(float4, shapes) READS(float4, bounds)
                     MAY_READ(uint, cluster_lists) WRITES(uint, lists) WRITES(float4, expansions)) {
  CLAIM(item);
  const Tree tree = args.tree;
  const Uint own = each_item(item) + (CLUSTERS ? 0u : args.first_group);
  Bounds target = BOUNDS_OF(own);
  if (CLUSTERS) target = cluster_bounds(PASS(bounds), own, tree.bodies / GROUP_BODIES);
  const Uint head = each_item(item) * args.list_words;
  const bool inherits = !CLUSTERS && args.clusters > 0u;
  const Uint inherited_head = (own >> 4) * args.list_words;
  Uint inherited = 1u;
  if (inherits) inherited = gather(cluster_lists, inherited_head) >> 16;

  Findings found;
  Expansion sum[1];
  sum[0] = no_expansion();
  Walk walk = unstarted();
  Uint entries = 0u, roots = 0u, turns = 0u, coarsest = 0u;
  NO_UNROLL
  while (any_lane(has_more(walk, inherited))) {
    const Bool takes = wants_root(walk, inherited);
    Uint root = ROOT(0u, tree.top, 1u);
    if (inherits && any_lane(takes))
      root = gather(cluster_lists, inherited_head + (args.list_words - 1u) - walk.roots_taken);
    walk = at_root(walk, takes, root);

    const Uint node = first_node(walk, tree);
    const Uint own_part = walk.which & own_siblings(walk, own * OWN_BODIES, OWN_BODIES);
    found.near = found.wholes = found.crowds = 0u;
    REPEAT(i, 0, 4) {
      found = with_node(found, sum, i, has_bit(walk.which ^ own_part, i),
                        gather(positions, node + (tree.bodies + i)), SHAPE_OF(node + i), target,
                        target.weakest * args.tolerance, tree.softening_squared);
    }
    const Fates fates = fates_of(found, own_part, walk.level, coarsest, tree.top);
    const Bool adds = (fates.wholes | fates.leaves) != 0u;
    if (!CLUSTERS && any_lane(adds)) {
      entries = entries + select(adds, 1u, 0u);
      scatter(lists, head + select(adds, entries, 0u),
              node << 6 | fates.leaves << 4 | fates.wholes);
    }
    if (any_lane(fates.roots != 0u)) {
      roots = roots + select(fates.roots != 0u, 1u, 0u);
      scatter(lists, head + select(fates.roots != 0u, args.list_words - roots, 0u),
              ROOT(walk.first_body, walk.level, fates.roots));
    }
    turns = turns + select(walk.which != 0u, 1u, 0u);
    walk = descended(walk, fates.opened);

    // A list that does not fit is made again of larger parts. At the top it is sure to.
    const Bool overflows = entries + roots > MOST_WORDS || turns > MOST_TURNS;
    if (SELDOM(any_lane(overflows))) {
      sum[0] = kept_unless(overflows, sum[0]);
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
  to_records(sum[0], records);
  const uint first = (CLUSTERS ? 0u : EXPANSION_RECORDS * args.clusters) + item.x;
  const uint stride = CLUSTERS ? args.clusters : args.groups;
  REPEAT(i, 0, EXPANSION_RECORDS) store(expansions, first + i * stride, records[i]);
}
