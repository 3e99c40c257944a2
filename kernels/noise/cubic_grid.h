// Value and Perlin noise on a grid.
//
// While only y changes, all the corners on one level add up to a straight line in y. A sample is
// then a blend of two lines.
#pragma once

GROUP_OF(64)
SPECIALISE(DIMENSIONS, 2, 4)
SPECIALISE(KIND, VALUE, PERLIN)
SWITCH(FOLDED)

#include "noise/cubic.h"

#define LEVELS 2
#define LEVELS_BELOW 0
#define LEVEL_CORNERS (1 << (DIMENSIONS - 1))

// A row costs so little that the loop would show. GLSL cannot mark a branch as seldom taken, so
// there longer code overflows the instruction cache.
#if defined(TARGET_CPU)
#define UNROLL 1
#elif defined(TARGET_GLSL)
#define UNROLL 2
#else
#define UNROLL 8
#endif

STRUCT(Column) {
  Uint key[LEVEL_CORNERS];
  Float weight[LEVEL_CORNERS];
  Vector offset[LEVEL_CORNERS];
};

// The line's value on its own level and on the one below.
STRUCT(Level) { Float value, below, slope; };
STRUCT(Window) { Level level[LEVELS]; };

FUNCTION Column column_at(Location at, Octave octave) {
  octave.periodic = 1u;  // A period of zero wraps nothing, and here it is quicker not to ask.
  const Cube cube = cube_around(at, octave);
  Column column;
  REPEAT(i, 0, LEVEL_CORNERS) {
    const int corner = (i & 1) | ((i & 6) << 1);  // Leaves out y's bit.
    const Location from = corner_of(cube, corner);
    column.offset[i] = from.fraction;
    column.key[i] = 0u;
    column.weight[i] = cubic_scale();
    EACH_AXIS(axis) {
      if (axis != 1) {
        const Float share = fade(at.fraction.axis[axis]);
        column.key[i] = column.key[i] ^ from.cell.axis[axis];
        column.weight[i] = column.weight[i] * (((corner >> axis) & 1) != 0 ? share : 1.0f - share);
      }
    }
  }
  return column;
}

FUNCTION Level level_at(const Column column[1], uint cell, Octave octave) {
  const Uint level_key = axis_key(cell, 1, octave.axes[1].seed);
  Level line;
  line.value = 0.0f;
  line.slope = 0.0f;
  REPEAT(i, 0, LEVEL_CORNERS) {
    const Uint key = column[0].key[i] ^ level_key;
    const Vector gradient = gradient_at(key);
    Float rise = gradient.axis[0] * column[0].offset[i].axis[0];
    REPEAT(axis, 2, DIMENSIONS) {
      rise = fma(gradient.axis[axis], column[0].offset[i].axis[axis], rise);
    }
    line.value = fma(column[0].weight[i], KIND == VALUE ? value_at(key) : rise, line.value);
    line.slope = fma(column[0].weight[i], gradient.axis[1], line.slope);
  }
  line.below = line.value - line.slope;
  return line;
}

FUNCTION Float noise_between(Window window, Float y, Float faded) {
  const Level lower = window.level[0];
  const Level upper = window.level[1];
  if (KIND == VALUE) return lerp(lower.value, upper.value, faded);
  const Float value =
      lerp(fma(lower.slope, y, lower.value), fma(upper.slope, y, upper.below), faded);
  return in_range(flat_sample(value)).value;
}

#include "noise/walk.h"
