// What the host passes to the kernels that locate and compute noise.
#pragma once

#define MAX_DIMENSIONS 4
#define MAX_OCTAVES 16

// The kinds that a user can name, in the order of NoiseKind; then what the classic hash makes of
// two.
#define VALUE 0
#define PERLIN 1
#define SIMPLEX 2
#define SMOOTH 3
#define CELLULAR 4
#define WHITE 5
#define NAMED_KINDS 6
#define CLASSIC_PERLIN NAMED_KINDS
#define CLASSIC_SIMPLEX (NAMED_KINDS + 1)

#define EUCLIDEAN 0u
#define MANHATTAN 1u
#define CHEBYSHEV 2u

#define CELL_F1 0u
#define CELL_F2 1u
#define CELL_F2_MINUS_F1 2u
#define CELL_VALUE 3u

// What a cellular result needs of the search.
#define NEAREST_DISTANCE 0
#define TWO_DISTANCES 1
#define NEAREST_KEY 2

// The most rows that one item fills. Every axis has a multiple of STRIP_ROWS entries.
#define STRIP_ROWS 32  // In noise/walk.h and noise/eroded_walk.h.
#define CELLULAR_ROWS 64
#define WARPED_ROWS 8  // In noise/warped_grid.h.

// Rows that are at least this many levels apart may step over one.
#define FINEST_WALK 0.99f

// Where the samples along one axis of the grid fall on one octave's lattice. Its coordinates have
// 64 bits of fraction, so a trillion steps lose less than 2^-24 of a cell.
STRUCT(Placement) {
  uint start_cell, start_high, start_low;
  uint step_cell, step_high, step_low;
  uint cells_a_period, first_index;
};

// An axis's entries within one octave's. The table has three planes: cells, fractions and fades.
STRUCT(AxisEntries) {
  uint first, count, samples_a_period;
  uint stride;  // 1, or 0 for scattered points, which all start from the first sample.
};

STRUCT(CoordinateTable) {
  AxisEntries axes[MAX_DIMENSIONS];
  uint per_octave, per_plane;
  // A rotated noise has a second table after the first, of how far each column moves along the
  // lattice's y and each row along its x. This is where that starts, or zero.
  uint cross_terms, unused;
};

STRUCT(LocateArgs) {
  CoordinateTable table;
  Placement placements[MAX_OCTAVES * MAX_DIMENSIONS];
};

STRUCT(Axis) {
  uint period;  // Of the lattice's integer coordinate; zero for none.
  float inverse_period, cells_a_sample;
  uint seed;
};

STRUCT(Octave) {
  Axis axes[MAX_DIMENSIONS];
  float amplitude;
  float damping;  // How much this octave's slope erodes; zero for none.
  uint periodic, unused;
};

STRUCT(Cells) {
  uint metric, result;
  float jitter;   // Cells that a feature point moves for each unit of a signed draw.
  float reach;    // The most that it moves, along an axis.
  float longest;  // The distance that maps to 1.
  float scale;    // 2 / longest
  uint unused0, unused1;
};

// The grid, and a launch's part of it.
STRUCT(Band) {
  uint width, height;
  uint first_row, end_row, first_slice;
  uint rows_an_item, unused0, unused1;
};

STRUCT(NoiseArgs) {
  CoordinateTable table;
  Cells cells;
  Band band;
  Octave octaves[MAX_OCTAVES];
  uint first_octave, end_octave;  // A pass that starts after the first adds to what is there.
  uint displaced_axes, writes_gradients;
  float fold;  // How often a folded fractal turns back, for each unit of noise; zero for none.
};
