// The levels of value and Perlin noise, for noise/window.h.
//
// While only y changes, all the corners on one level add up to a straight line in y. A sample is
// then a blend of two lines, and so is each of its derivatives across the column.
#pragma once

#include "noise/cubic.h"
#include "noise/strip.h"

#define LEVELS 2
#define LEVELS_BELOW 0
#define LEVEL_CORNERS (1 << (DIMENSIONS - 1))

STRUCT(Weights) { Float of_corner[LEVEL_CORNERS]; };

STRUCT(Column) {
  Uint key[LEVEL_CORNERS];
  Vector offset[LEVEL_CORNERS];
  Weights weights[ORDERS];
};

// Its value on its own level and on the one below.
STRUCT(Line) { Float value, below, slope; };
STRUCT(Level) { Line line[ORDERS]; };
STRUCT(Window) { Level level[LEVELS]; };

FUNCTION Float weight_of(int corner, Vector fraction, int order) {
  Float weight = cubic_scale();
  EACH_AXIS(axis) {
    const bool far_side = ((corner >> axis) & 1) != 0;
    const Float t = fraction.axis[axis];
    if (order > 0 && axis == ACROSS(order)) {
      weight = weight * (far_side ? fade_slope(t) : -fade_slope(t));
    } else if (axis != 1) {
      weight = weight * (far_side ? fade(t) : 1.0f - fade(t));
    }
  }
  return weight;
}

FUNCTION Column column_at(Location at, Octave octave) {
  octave.periodic = 1u;  // A period of zero wraps nothing, and here it is quicker not to ask.
  const Cube cube = cube_around(at, octave);
  Column column;
  REPEAT(i, 0, LEVEL_CORNERS) {
    const int corner = (i & 1) | ((i & 6) << 1);  // Leaves out y's bit.
    Location from = corner_of(cube, corner);
    from.cell.axis[1] = 0u;
    column.key[i] = combined(from.cell);
    column.offset[i] = from.fraction;
    REPEAT(order, 0, ORDERS) {
      column.weights[order].of_corner[i] = weight_of(corner, at.fraction, order);
    }
  }
  return column;
}

FUNCTION Level level_at(const Column column[1], uint cell, Octave octave) {
  const Uint level_key = axis_key(cell, 1, octave.axes[1].seed);
  Level level;
  REPEAT(order, 0, ORDERS) {
    Line line;
    line.value = 0.0f;
    line.slope = 0.0f;
    REPEAT(i, 0, LEVEL_CORNERS) {
      const Uint key = column[0].key[i] ^ level_key;
      const Vector gradient = gradient_at(key);
      Float rise = gradient.axis[0] * column[0].offset[i].axis[0];
      REPEAT(axis, 2, DIMENSIONS) {
        rise = fma(gradient.axis[axis], column[0].offset[i].axis[axis], rise);
      }
      const Float weight = column[0].weights[order].of_corner[i];
      line.value = fma(weight, KIND == VALUE ? value_at(key) : rise, line.value);
      if (KIND == PERLIN) line.slope = fma(weight, gradient.axis[1], line.slope);
      if (KIND == PERLIN && order > 0) {
        line.value =
            fma(column[0].weights[0].of_corner[i], gradient.axis[ACROSS(order)], line.value);
      }
    }
    line.below = line.value - line.slope;
    level.line[order] = line;
  }
  return level;
}

FUNCTION Sample noise_between(Window window, Float y, Float faded) {
  Sample noise = flat_sample(0.0f);
  REPEAT(order, 0, ORDERS) {
    const Line lower = window.level[0].line[order];
    const Line upper = window.level[1].line[order];
    const Float from = KIND == VALUE ? lower.value : fma(lower.slope, y, lower.value);
    const Float to = KIND == VALUE ? upper.value : fma(upper.slope, y, upper.below);
    if (order > 0) {
      noise.gradient.axis[ACROSS(order)] = lerp(from, to, faded);
    } else {
      noise.value = lerp(from, to, faded);
      noise.gradient.axis[1] = fma(to - from, fade_slope(y), lerp(lower.slope, upper.slope, faded));
    }
  }
  return in_range(noise);
}
