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

FUNCTION Sample in_range(Sample noise) {
  if (KIND == PERLIN && DIMENSIONS == 4) return stretched(noise);
  return noise;
}

// Bit `a` of `corner` says whether it lies on the far side along axis `a`.
FUNCTION bool is_beyond(int corner, int axis) { return ((corner >> axis) & 1) != 0; }

FUNCTION Location from_corner(Location at, int corner, Octave octave) {
  EACH_AXIS(axis) {
    if (is_beyond(corner, axis)) {
      at.cell.axis[axis] = next_cell(at.cell.axis[axis], octave.axes[axis].period);
      at.fraction.axis[axis] = at.fraction.axis[axis] - 1.0f;
    }
  }
  return at;
}

FUNCTION Sample corner_sample(Location corner, uint seed) {
  Uint key = axis_key(corner.cell.axis[0], 0, seed);
  REPEAT(axis, 1, DIMENSIONS) key = key ^ axis_key(corner.cell.axis[axis], axis, seed);
  if (KIND == VALUE) return flat_sample(signed_draw(key, 0));

  Sample noise;
  if (KIND == CLASSIC_PERLIN) {
    // Below three dimensions this is a slice through the origin of the 3D noise.
    const int axes = DIMENSIONS == 4 ? 4 : 3;
    noise.gradient = classic_gradient(classic_hash(corner.cell, axes, true, seed), axes);
  } else {
    noise.gradient = gradient_at(key);
  }
  noise.value = dot_product(noise.gradient, corner.fraction);
  return noise;
}

FUNCTION Sample fade_along(int along, Sample lower, Sample upper, Float t) {
  const Float share = fade(t);
  const Float hump = t * (1.0f - t);
  Sample noise = flat_sample(blend(lower.value, upper.value, share));
  EACH_AXIS(axis) {
    noise.gradient.axis[axis] = blend(lower.gradient.axis[axis], upper.gradient.axis[axis], share);
  }
  noise.gradient.axis[along] =
      fma(upper.value - lower.value, hump * hump * 30.0f, noise.gradient.axis[along]);
  return noise;
}

// The blend of the two corners that differ along x; then of two of those along y; and so on.
FUNCTION Sample along_x(Location at, int corner, Octave octave) {
  return fade_along(0, corner_sample(from_corner(at, corner, octave), octave.seed),
                    corner_sample(from_corner(at, corner + 1, octave), octave.seed),
                    at.fraction.axis[0]);
}

FUNCTION Sample along_y(Location at, int corner, Octave octave) {
  if (DIMENSIONS < 2) return along_x(at, corner, octave);
  return fade_along(1, along_x(at, corner, octave), along_x(at, corner + 2, octave),
                    at.fraction.axis[1]);
}

FUNCTION Sample along_z(Location at, int corner, Octave octave) {
  if (DIMENSIONS < 3) return along_y(at, corner, octave);
  return fade_along(2, along_y(at, corner, octave), along_y(at, corner + 4, octave),
                    at.fraction.axis[2]);
}

FUNCTION Sample cubic_noise(Location at, Octave octave) {
  Sample noise = along_z(at, 0, octave);
  if (DIMENSIONS == 4) noise = fade_along(3, noise, along_z(at, 8, octave), at.fraction.axis[3]);
  return in_range(scaled(noise, cubic_scale()));
}

// A new value for every distinct position, however close.
FUNCTION Sample white_noise(Location at, Octave octave) {
  Uint hash = octave.seed;
  EACH_AXIS(axis) {
    hash =
        scramble(hash ^ (at.cell.axis[axis] * axis_prime(axis)) ^ as_uint(at.fraction.axis[axis]));
  }
  return flat_sample(fma(unit_float(hash), 2.0f, -1.0f));
}
