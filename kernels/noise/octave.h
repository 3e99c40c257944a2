// One octave of any kind of noise, at any place. KIND says which.
#pragma once

#include "noise/cellular.h"
#include "noise/cubic.h"
#include "noise/simplex.h"

#define ON_SIMPLEX_LATTICE (KIND == SIMPLEX || KIND == SMOOTH || KIND == CLASSIC_SIMPLEX)

// Simplex carries and wraps after skewing, so it takes a fraction of any size.
FUNCTION Location displaced(Location at, Vector samples, Octave octave) {
  EACH_AXIS(axis) {
    at.fraction.axis[axis] =
        fma(samples.axis[axis], octave.axes[axis].cells_a_sample, at.fraction.axis[axis]);
  }
  if (ON_SIMPLEX_LATTICE) return at;
  at = carried(at);
  if (SELDOM(octave.periodic != 0u)) {
    EACH_AXIS(axis) at.cell.axis[axis] = wrapped(at.cell.axis[axis], octave.axes[axis]);
  }
  return at;
}

FUNCTION Sample octave_noise(Location at, Octave octave, Cells cells) {
  if (KIND == WHITE) return white_noise(at, octave);
  return KIND == CELLULAR     ? cellular_noise(at, octave, cells)
         : ON_SIMPLEX_LATTICE ? simplex_noise(at, octave)
                              : cubic_noise(at, octave);
}

// The noise's gradient is per cell, and the sum's per sample.
FUNCTION Sample with_octave(Sample sum, Sample noise, Float amplitude, Octave octave) {
  sum.value = fma(noise.value, amplitude, sum.value);
  EACH_AXIS(axis) {
    const Float slope = noise.gradient.axis[axis] * octave.axes[axis].cells_a_sample;
    sum.gradient.axis[axis] = fma(slope, amplitude, sum.gradient.axis[axis]);
  }
  return sum;
}

// How far a sample is moved from its place on the grid, in samples.
PLAIN_FUNCTION Vector displacement_at(Item item, READABLE(float, dx), READABLE(float, dy),
                                      READABLE(float, dz), uint axes, uint place) {
  Vector moved = zero_vector();
  if (axes > 0u) moved.axis[0] = load(dx, place);
  if (DIMENSIONS > 1 && axes > 1u) moved.axis[1] = load(dy, place);
  if (DIMENSIONS > 2 && axes > 2u) moved.axis[2] = load(dz, place);
  return moved;
}
