// Part of the kernel in noise/walk.h: the values of four rows, and the levels that they come to.
#pragma once

// Every lane is on the same row, so they all take these branches together.
if (coarse && ys.x >= walk.last_y && ys.w >= ys.x) {
  REPEAT(i, 0, 4) walk.values[i] = VALUE_OF_ROW(i);
} else {
  REPEAT(i, 0, 4) {
    if (SELDOM(COMPONENT(ys, i) < walk.last_y || skips_levels)) {
      if (skips_levels) walk.next_level = lowest_level(ticks[y_ticks + 4u * batch + i], octave);
      walk = advanced(walk, column, octave, args.cells);
      walk.missing_levels = skips_levels ? LEVELS : 1;
    }
    walk.last_y = COMPONENT(ys, i);
    walk.values[i] = VALUE_OF_ROW(i);
    if (!IN_REGISTERS) WORK_OUT_NOW(walk.values[i]);
  }
}
walk.last_y = ys.w;
