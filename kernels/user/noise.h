// The built-in noise, set up for a user's kernel: one octave in 3D, untiled.
#pragma once

#define GRADIENT false
#define KIND PERLIN

#include "particles/curl.h"

#include "noise/cellular.h"
#include "noise/cubic.h"
#include "noise/simplex.h"
#include "user/args.h"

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

FUNCTION Location location_of(float x, float y, float z) {
  Location at = origin();
  at.fraction.axis[0] = x;
  at.fraction.axis[1] = y;
  at.fraction.axis[2] = z;
  return carried(at);
}

FUNCTION float distance_to_nearest(Location at) {
  Cells cells;
  cells.metric = EUCLIDEAN;
  cells.result = CELL_F1;
  cells.jitter = 2.3283064e-10f;  // A point may lie anywhere in its cell.
  cells.reach = 0.5f;
  cells.longest = 2.0f;  // So the noise is the distance, less one.
  cells.scale = 1.0f;
  return cellular_noise(at, plain_octave(), cells).value + 1.0f;
}

FUNCTION Float3 unit_curl(float x, float y, float z) {
  CurlOctave octave;
  octave.frequency = 1.0f;
  octave.amplitude = 1.0f / CURL_SPEED;
  octave.seed = plain_octave().axes[0].seed;
  octave.shift = 0.0f;
  return add_curl(vec3(0.0f, 0.0f, 0.0f), skewed_position(vec3(x, y, z)), octave, 0u);
}

// What is not a number, or is infinite, would spread to everything that is made of it.
FUNCTION float tamed(float value) {
  return (as_uint(value) << 1) > 0xFF000000u ? 0.0f : min(max(value, -1e6f), 1e6f);
}
