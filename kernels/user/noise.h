// The built-in noise, set up for a user's kernel: one octave, untiled.
//
// A file may use it in 2D, 3D and 4D at once. So it is included once for each, and every name in it
// then gets a suffix such as `_3d`.
#pragma once

#define GRADIENT false
#define KIND PERLIN

#include "noise/cellular.h"
#include "noise/cubic.h"
#include "noise/simplex.h"

// Unless noise/gradients.h has a table to fill, there is nothing to do.
#if !defined(TARGET_CUDA) && !defined(GL_NV_gpu_shader5)
#undef GROUP_SETUP
#define GROUP_SETUP
#endif

FUNCTION Octave plain_octave() {
  Octave octave;
  REPEAT(axis, 0, MAX_DIMENSIONS) {
    octave.axes[axis].period = 0u;
    octave.axes[axis].inverse_period = 0.0f;
    octave.axes[axis].cells_a_sample = 1.0f;
    octave.axes[axis].seed = 0x5371D21Fu ^ axis_prime(axis) ^ axis_prime(0);
  }
  octave.amplitude = 1.0f;
  octave.damping = 0.0f;
  octave.periodic = 0u;
  octave.unused = 0u;
  return octave;
}

// Targets differ over a cell that is not a number, or that an int cannot hold.
FUNCTION Location location_of(Float x, Float y, Float z, Float w) {
  Location at = origin();
  const Float4 given = vec4(x, y, z, w);
  EACH_AXIS(axis)
    at.fraction.axis[axis] =
        select(abs(COMPONENT(given, axis)) < 2e9f, COMPONENT(given, axis), 0.0f);
  return carried(at);
}

FUNCTION Float intrinsic_perlin(Float x, Float y, Float z, Float w) {
  return cubic_noise(location_of(x, y, z, w), plain_octave()).value;
}

// The value, and then its slopes along x and y.
FUNCTION Float4 intrinsic_simplex(Float x, Float y, Float z, Float w) {
  const Sample noise = simplex_noise(location_of(x, y, z, w), plain_octave());
  return vec4(noise.value, noise.gradient.axis[0], noise.gradient.axis[1], 0.0f);
}

FUNCTION Float intrinsic_cellular(Float x, Float y, Float z, Float w) {
  Cells cells;
  cells.metric = EUCLIDEAN;
  cells.result = CELL_F1;
  cells.jitter = 2.3283064e-10f;  // A point may lie anywhere in its cell.
  cells.reach = 0.5f;
  cells.longest = 2.0f;  // So the noise is the distance, less one.
  cells.scale = 1.0f;
  return cellular_noise(location_of(x, y, z, w), plain_octave(), cells).value + 1.0f;
}

FUNCTION Float intrinsic_random(Float x, Float y, Float z, Float w) {
  return fma(white_noise(location_of(x, y, z, w), plain_octave()).value, 0.5f, 0.5f);
}
