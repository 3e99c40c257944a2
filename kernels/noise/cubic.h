// The noises on a cubic lattice: value, Perlin and white. KIND says which.
#pragma once

#include "noise/classic.h"
#include "noise/gradients.h"

// Brings the largest possible value to just under 1.
FUNCTION float cubic_scale() {
  if (KIND == VALUE) return 4.65659e-10f;
  if (KIND == CLASSIC_PERLIN) return DIMENSIONS == 4 ? 1.0f : 0.5f;
  return DIMENSIONS == 1   ? 1.99999f
         : DIMENSIONS == 2 ? 1.39808f
         : DIMENSIONS == 3 ? 0.482458f
                           : 0.65079f;
}

// From -2^31 to 2^31.
FUNCTION Float value_at(Uint key) { return to_float(as_int(point_hash(key))); }

FUNCTION Sample in_range(Sample noise) {
  if (KIND == PERLIN && DIMENSIONS == 4) return stretched(noise);
  return noise;
}

// The near and the far side of a cell, along each axis. Classic keys are the coordinates
// themselves, shifted by the seed.
STRUCT(Cube) {
  Cell key[2];
  Vector offset[2];
};

FUNCTION Cube cube_around(Location at, Octave octave) {
  const bool raw = KIND == CLASSIC_PERLIN;
  Cube cube;
  REPEAT(side, 0, 2) {
    cube.key[side] = at.cell;
    cube.offset[side] = at.fraction;
  }
  EACH_AXIS(axis) {
    const uint stride = raw ? 1u : axis_prime(axis);
    cube.key[0].axis[axis] = at.cell.axis[axis] * stride + octave.axes[axis].seed;
    cube.key[1].axis[axis] = cube.key[0].axis[axis] + stride;
    cube.offset[1].axis[axis] = at.fraction.axis[axis] - 1.0f;
  }
  if (SELDOM(octave.periodic != 0u)) {
    EACH_AXIS(axis) {
      const Bool last = at.cell.axis[axis] + 1u == octave.axes[axis].period;
      cube.key[1].axis[axis] = select(last, octave.axes[axis].seed, cube.key[1].axis[axis]);
    }
  }
  return cube;
}

// Bit `a` of `corner` says which side it lies on along axis `a`.
FUNCTION Location corner_of(Cube cube, int corner) {
  Location from = origin();
  EACH_AXIS(axis) {
    const int side = KNOWN((corner >> axis) & 1);
    from.cell.axis[axis] = cube.key[side].axis[axis];
    from.fraction.axis[axis] = cube.offset[side].axis[axis];
  }
  return from;
}

FUNCTION Sample corner_sample(Location corner) {
  const Uint key = combined(corner.cell);
  if (KIND == VALUE) return flat_sample(value_at(key));

  Sample noise;
  if (KIND == CLASSIC_PERLIN) {
    // Below three dimensions this is a slice through the origin of the 3D noise.
    const int axes = DIMENSIONS == 4 ? 4 : 3;
    noise.gradient = classic_gradient(classic_hash(corner.cell, axes, true), axes);
  } else {
    noise.gradient = gradient_at(key);
  }
  noise.value = dot_product(noise.gradient, corner.fraction);
  return noise;
}

FUNCTION Sample fade_along(int along, Sample lower, Sample upper, Float t) {
  const Float share = fade(t);
  Sample noise = flat_sample(lerp(lower.value, upper.value, share));
  EACH_AXIS(axis) {
    noise.gradient.axis[axis] = lerp(lower.gradient.axis[axis], upper.gradient.axis[axis], share);
  }
  noise.gradient.axis[along] =
      fma(upper.value - lower.value, fade_slope(t), noise.gradient.axis[along]);
  return noise;
}

// The blend of the two corners that differ along x; then of two of those along y; and so on.
FUNCTION Sample along_x(Cube cube, int corner) {
  return fade_along(0, corner_sample(corner_of(cube, corner)),
                    corner_sample(corner_of(cube, corner + 1)), cube.offset[0].axis[0]);
}

FUNCTION Sample along_y(Cube cube, int corner) {
  if (DIMENSIONS < 2) return along_x(cube, corner);
  return fade_along(1, along_x(cube, corner), along_x(cube, corner + 2), cube.offset[0].axis[1]);
}

FUNCTION Sample along_z(Cube cube, int corner) {
  if (DIMENSIONS < 3) return along_y(cube, corner);
  return fade_along(2, along_y(cube, corner), along_y(cube, corner + 4), cube.offset[0].axis[2]);
}

FUNCTION Sample cubic_noise(Location at, Octave octave) {
  const Cube cube = cube_around(at, octave);
  Sample noise = along_z(cube, 0);
  if (DIMENSIONS == 4) {
    noise = fade_along(3, noise, along_z(cube, 8), at.fraction.axis[3]);
  }
  return in_range(scaled(noise, cubic_scale()));
}

// A new value for every distinct position, however close.
FUNCTION Sample white_noise(Location at, Octave octave) {
  Uint hash = octave.axes[0].seed;
  EACH_AXIS(axis) {
    hash =
        scramble(hash ^ (at.cell.axis[axis] * axis_prime(axis)) ^ as_uint(at.fraction.axis[axis]));
  }
  return flat_sample(fma(unit_float(hash), 2.0f, -1.0f));
}
