// Eroded noise, whose detail dies away on steep ground, as if washed off it.
#pragma once

#include "noise/lattice.h"

// Adds an octave's gradient, per cell, to those of the coarser octaves.
FUNCTION Vector steepened(Vector steepness, Vector gradient, Octave octave) {
  EACH_AXIS(axis) {
    const float scale = octave.axes[axis].cells_a_sample * octave.damping;
    steepness.axis[axis] = fma(gradient.axis[axis], scale, steepness.axis[axis]);
  }
  return steepness;
}

// The first octave is left whole.
FUNCTION Float eroded_amplitude(Vector steepness, Octave octave, bool is_first) {
  Float squared = 1.0f;
  EACH_AXIS(axis) squared = fma(steepness.axis[axis], steepness.axis[axis], squared);
  const Float left = reciprocal(squared);
  return (is_first ? 1.0f : left) * octave.amplitude;
}
