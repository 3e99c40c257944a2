// Part of the kernel in noise/walk.h: one octave of a strip that stays between two levels.
#pragma once

// The strip is under a cell long, so a fraction that has not fallen has crossed no level.
if (HAS_STRAIGHT_RUN && octave.axes[1].cells_a_sample < 0.03f &&
    ticks[plane + y_ticks + STRIP_ROWS - 1] >= ticks[plane + y_ticks]) {
  walk = advanced(walk, column, octave, args.cells);
  REPEAT(batch, 0, BATCHES) {
    const float4 ys = TICK_BATCH(1u, batch);
    const float4 fades = TICK_BATCH(2u, batch);
    REPEAT(i, 0, 4) walk.values[i] = VALUE_OF_ROW(i);
    ADD_BATCH(batch, batch);
  }
  continue;
}
