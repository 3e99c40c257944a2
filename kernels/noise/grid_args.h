// What the host passes to noise/locate.h and noise/grid.h.
#pragma once

#define DIMENSIONS 3
#define MAX_OCTAVES 16

// The variants of noise/grid.h.
#define PERLIN 0
#define SIMPLEX 1

// How many rows one item fills. Perlin reuses work from row to row; simplex only its set-up.
#define STRIP_ROWS(kind) ((kind) == PERLIN ? 32 : 8)

// Every axis has a multiple of this many ticks, so that a whole strip or vector always fits.
#define TICK_ALIGNMENT 32

// Where the samples along one axis of the grid fall on one octave's lattice. Its coordinates have
// 64 bits of fraction, so a trillion steps lose less than 2^-24 of a cell.
STRUCT(Ruler) {
  uint start_cell, start_high, start_low, first_tick;
  uint step_cell, step_high, step_low, tick_count;
};

STRUCT(LocateArgs) { Ruler rulers[MAX_OCTAVES * DIMENSIONS]; };

STRUCT(Octave) {
  float amplitude;
  uint seed, unused0, unused1;
};

// An octave's ticks are those of x, then y, then z. Simplex adds a second table for the skew.
STRUCT(GridArgs) {
  Octave octaves[MAX_OCTAVES];
  uint octave_count, width, height;
  uint ticks_per_octave, first_y_tick, first_z_tick, first_skew_tick;
};
