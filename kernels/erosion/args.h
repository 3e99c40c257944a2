// What erosion's kernels share with the host.
//
// The ground is a square of cells, each of which sends its water to one neighbour, its receiver.
// Floats are kept as their bits, since the CPU gathers only those.
#pragma once

STRUCT(Ground) {
  uint side;
  uint wraps;
  // One past the last cell. It receives what reaches the sea or the edge. Buffers have room for it,
  // and for one more element, which takes what idle lanes write.
  uint outside;
  float sea;  // Cells no higher than this are in it.
};

// A kernel that leaves work undone writes its launch's `stamp` into the buffer `unfinished`.
STRUCT(RoutingArgs) {
  Ground ground;
  uint stamp;
};

// A tally counts heights in steps of 1 / TALLY_STEPS, spread over TALLY_SLOTS pairs of words.
#define TALLY_STEPS 1048576.0f
#define TALLY_SLOTS 64u
#define TALLY_ROWS 16u  // An item takes so many.
