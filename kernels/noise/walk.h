// Fills a grid with fractal noise by walking down its columns. One item is a strip of one column.
//
// Lattice points lie in levels across y, and a sample depends only on the few levels around it.
// Each level is worked out once and then serves every row until the column has passed it. The file
// that includes this says what a Column and a Level hold, and how a Window of levels gives a value.
#pragma once

#define FOLDED (VARIANT / 3 % 2 == 1)

// For a cell that is at most one outside its period.
FUNCTION uint wrapped_level(uint cell, uint period) {
  return cell == period ? 0u : cell == ~0u ? period - 1u : cell;
}

FUNCTION float component(float4 four, uint index) {
  return index == 0u ? four.x : index == 1u ? four.y : index == 2u ? four.z : four.w;
}

// `quads` is `ticks` again, for fetching four rows at once.
KERNEL(NoiseArgs, READS(0, uint, ticks) READS(1, float4, quads) WRITES(2, float, samples)) {
  CLAIM(item);
  const uint top = item.y * STRIP_ROWS;
  const uint first = (item.z * args.height + top) * args.width + item.x;
  const uint plane = args.table.per_plane;
  // A count that the compiler cannot see keeps a long loop from being unrolled.
  const uint rows = SUMS_IN_REGISTERS ? STRIP_ROWS : args.strip_rows;

  Float sums[STRIP_ROWS];
  UNROLL_ON_GPU
  for (uint row = 0u; row < rows; ++row) {
    sums[row] = 0.0f;
    if (!SUMS_IN_REGISTERS && args.first_octave > 0u && top + row < args.height) {
      sums[row] = load(samples, first + row * args.width);
    }
  }

  NO_UNROLL
  for (uint index = args.first_octave; index < args.end_octave; ++index) {
    const Octave octave = args.octaves[index];
    const uint own_ticks = index * args.table.per_octave;
    Location at = origin();
    at.cell.axis[0] = load(ticks, own_ticks + item.x);
    at.fraction.axis[0] = as_float(load(ticks, plane + own_ticks + item.x));
    UNROLL
    for (int axis = 2; axis < DIMENSIONS; ++axis) {
      const uint tick = own_ticks + args.table.axes[axis].first + (axis == 2 ? item.z : 0u);
      at.cell.axis[axis] = ticks[tick];
      at.fraction.axis[axis] = as_float(ticks[plane + tick]);
    }
    const Column column = column_at(at, octave, args.cells);

    const uint y_ticks = own_ticks + args.table.axes[1].first + top;
    const uint period = octave.axes[1].period;
    const bool may_skip_cells = octave.axes[1].cells_a_sample > 0.5f;
    Window window;
    uint cell = 0u;
    float last_y = 2.0f;

    UNROLL_ON_GPU
    for (uint batch = 0u; batch < rows / 4u; ++batch) {
      const float4 ys = quads[(plane + y_ticks) / 4u + batch];
      const float4 fades = quads[(2u * plane + y_ticks) / 4u + batch];
      UNROLL
      for (uint within = 0u; within < 4u; ++within) {
        const uint row = 4u * batch + within;
        const float y = component(ys, within);
        // Every lane is on the same row, so they all take this branch together.
        if (SELDOM(y < last_y || may_skip_cells)) {
          const uint entered = ticks[y_ticks + row];
          uint missing = entered == cell                               ? 0u
                         : entered == wrapped_level(cell + 1u, period) ? 1u
                                                                       : LEVELS;
          if (row == 0u) missing = LEVELS;
          NO_UNROLL
          for (; missing > 0u; --missing) {
            UNROLL
            for (int i = 1; i < LEVELS; ++i) window.level[i - 1] = window.level[i];
            const uint level = wrapped_level(entered + (LEVELS - LEVELS_BELOW) - missing, period);
            window.level[LEVELS - 1] = level_at(column, level, octave, args.cells);
          }
          cell = entered;
        }
        last_y = y;

        Float value = noise_between(window, y, component(fades, within), args.cells);
        if (FOLDED) value = folded(flat_sample(value), args.fold).value;
        sums[row] = fma(value, octave.amplitude, sums[row]);
      }
    }
  }

  UNROLL_ON_GPU
  for (uint row = 0u; row < rows; ++row) {
    if (top + row < args.height) store(samples, first + row * args.width, sums[row]);
  }
}
