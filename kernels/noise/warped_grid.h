// Value, Perlin and simplex noise that does not tile, on a grid that cannot be walked: one that is
// warped, or whose rows are too far apart. These kinds cost so little that loading an octave would
// show, so an item takes several rows together.
#pragma once

GROUP_OF(64)
SPECIALISE(DIMENSIONS, 2, 4)
SPECIALISE(KIND, VALUE, SIMPLEX)

#define GRADIENT false

#include "noise/octave.h"
#include "noise/strip.h"

// A CPU's lanes share that already, and longer code would overflow its cache of instructions.
// GLSL's compilers are slow on longer code, and only NVIDIA's is known to gain by it.
#ifdef GL_NV_gpu_shader5
#define PART_ROWS 4
#elif defined(TARGET_CPU) || defined(TARGET_GLSL)
#define PART_ROWS 1
#else
#define PART_ROWS WARPED_ROWS
#endif

// Each sample is moved from its place on the grid by `dx` and the rest. `fours` is `coordinates`
// again.
KERNEL(NoiseArgs, READS(uint, coordinates) READS(uint4, fours) WRITES(float, samples)
                      MAY_READ(float, dx) MAY_READ(float, dy) MAY_READ(float, dz)) {
  CLAIM(item);
  const Strip strip = strip_of(item, args.band, WARPED_ROWS);
  NO_UNROLL
  for (uint part = 0u; part < strip.rows; part += PART_ROWS) {
    Vector moved[PART_ROWS];
    Float sums[PART_ROWS];
    REPEAT(row, 0, PART_ROWS) {
      const uint place = strip.corner + (part + row < strip.rows ? part + row : 0u) * strip.width;
      moved[row] = displacement_at(item, PASS(dx), PASS(dy), PASS(dz), args.displaced_axes, place);
      sums[row] = 0.0f;
      if (SELDOM(args.first_octave > 0u)) sums[row] = load(samples, place);
    }

    NO_UNROLL
    for (uint index = args.first_octave; index < args.end_octave; ++index) {
      Octave octave = args.octaves[WIDELY_READ(index)];
      octave.periodic = 0u;
      const uint entries = index * args.table.per_octave;
      const uint top = entries + args.table.axes[1].first + strip.top + part;
      Location at = column_location(PASS(coordinates), args.table, entries, item.x, strip.slice);
      uint4 cells[(PART_ROWS + 3) / 4];
      uint4 fractions[(PART_ROWS + 3) / 4];
      REPEAT(i, 0, PART_ROWS / 4) {
        cells[i] = fours[top / 4u + i];
        fractions[i] = fours[(args.table.per_plane + top) / 4u + i];
      }
      Float values[PART_ROWS];
      REPEAT(row, 0, PART_ROWS) {
        if (PART_ROWS == 1) {
          at = on_row(at, PASS(coordinates), args.table.per_plane, top);
        } else {
          at.cell.axis[1] = COMPONENT(cells[row / 4], row & 3);
          at.fraction.axis[1] = as_float(COMPONENT(fractions[row / 4], row & 3));
        }
        values[row] = octave_noise(displaced(at, moved[row], octave), octave, args.cells).value;
      }
      if (SELDOM(args.fold != 0.0f)) {
        REPEAT(row, 0, PART_ROWS) values[row] = folded(flat_sample(values[row]), args.fold).value;
      }
      REPEAT(row, 0, PART_ROWS) sums[row] = fma(values[row], octave.amplitude, sums[row]);
    }

    REPEAT(row, 0, PART_ROWS) {
      if (part + row < strip.rows)
        store(samples, strip.corner + (part + row) * strip.width, sums[row]);
    }
  }
}
