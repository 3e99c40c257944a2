// The levels of the lattice that lie around a sample, as it walks down a column.
//
// Lattice points lie in levels across y, and a sample depends only on the few levels around it.
// Each level is worked out once and then serves every row until the column has passed it. Rows must
// be less than a level apart. The file that includes this says what a Column and a Level hold.
#pragma once

// Levels that are in registers move down one place to make room. If a kernel keeps them in memory,
// it says that the window ROTATES.
#define LEVEL(i) walk[0].window.level[ROTATES ? (walk[0].lowest + (i)) % LEVELS : (i)]

STRUCT(Walk) {
  Window window;
  uint lowest;
  uint next_level;
  int missing_levels;
  float last_y;
};

// A walk is changed in place, since a copy that is handed through several functions may end up in
// slow memory. The first row seems to have crossed a level, which fills the window.
FUNCTION void start(INOUT Walk walk[1], uint cell, Octave octave) {
  REPEAT(i, 0, LEVELS_BELOW) cell = (cell == 0u ? octave.axes[1].period : cell) - 1u;
  walk[0].lowest = 0u;
  walk[0].next_level = cell;
  walk[0].missing_levels = LEVELS;
  walk[0].last_y = 2.0f;
}

FUNCTION void advance(INOUT Walk walk[1], const Column column[1], Octave octave) {
  NO_UNROLL
  for (; walk[0].missing_levels > 0; --walk[0].missing_levels) {
    const uint cell = walk[0].next_level;
    walk[0].lowest = (walk[0].lowest + 1u) % LEVELS;
    REPEAT(i, 1, LEVELS) {
      if (!ROTATES) walk[0].window.level[i - 1] = walk[0].window.level[i];
    }
    LEVEL(LEVELS - 1) = level_at(column, cell, octave);
    walk[0].next_level = cell + 1u == octave.axes[1].period ? 0u : cell + 1u;
  }
  walk[0].missing_levels = 1;
}

// `y` is the next row's fraction of a cell.
FUNCTION void step_to(INOUT Walk walk[1], float y, const Column column[1], Octave octave) {
  if (SELDOM(y < walk[0].last_y)) advance(walk, column, octave);
  walk[0].last_y = y;
}
