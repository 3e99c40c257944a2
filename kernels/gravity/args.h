// What the host passes to gravity's kernels, whose constant of gravity is 1.
//
// A body is three records: a position whose w is its mass, a velocity whose w holds the bits of its
// number, and an acceleration whose w is the depth of its potential. They lie in the order of a
// Hilbert curve, and massless ones fill up the last group.
#pragma once

// A number is kept as the fraction and some of the exponent of a float that is never subnormal.
#define NUMBER_BITS 0x07FFFFFFu
#define NUMBER_MARK 0x40000000u

// Whatever flings a body, it stops at this distance and this speed, whose squares a float holds.
#define FARTHEST 1e15f

// Consecutive bodies that share a far field and a list of what is near. In a large system,
// consecutive groups first share what is far from them all.
#define GROUP_BODIES 32u
#define CLUSTER_GROUPS 16u

// A node is four consecutive nodes of the level below, and level 0 is the bodies. So the tree has
// no pointers. The nodes' centres and masses follow the bodies' positions, level by level.
STRUCT(Tree) {
  uint bodies;
  uint twelfth;  // Of the bodies, rounded up.
  uint top;      // The level that has one node.
  float softening_squared;
};

// Where a level above the bodies starts, among the nodes. Each is followed by empty nodes.
#define LEVEL_START(twelfth, level) \
  ((((twelfth) - ((twelfth) >> ((level) + (level) - 2u))) << 2) + (((level) - 1u) << 5))

// A list's first word counts its entries, and above that its roots. The entries follow: each is
// four sibling nodes, a bit for each whose four bodies pull, and a bit for each that pulls as a
// whole. The roots run back from the end. They are left for a smaller target to walk: by a cluster
// for its groups, and by a group for its bodies.
#define LEAST_LIST_WORDS 384u
#define EXPANSION_RECORDS 7

// A launch has only so many items along x.
#define BODIES_A_ROW (1u << 22)

// So many bodies stand for all, in finding how large the system is and how weak its weakest pulls.
#define SURVEYED 1024u
#define SURVEY_OF_PULLS 3u  // It follows those of x, y and z.

STRUCT(SlabArgs) { uint first; };

STRUCT(WalkArgs) {
  Tree tree;
  uint first_group, groups;  // Of this batch.
  uint clusters;             // Zero if there are none.
  // The error that one node may cause, as a share of a body's last acceleration.
  float tolerance;
  uint list_words;
  uint turns;  // The most that a body's own walk takes in one launch.
  uint resumes;
};
