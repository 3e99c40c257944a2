// What the host passes to particles/spawn.h and particles/flow.h.
#pragma once

#define MAX_FLOW_OCTAVES 6
#define PALETTE_SIZE 256

// The variants of particles/flow.h.
#define DRAW_SPLATS 0
#define DRAW_POINTS 1

#define SHAPE_CUBE 0u
#define SHAPE_SPHERE 1u
#define SHAPE_RING 2u

#define COLOUR_BY_SPEED 0u
#define COLOUR_BY_AGE 1u
#define COLOUR_BY_ORIGIN 2u

STRUCT(Emitter) {
  uint shape, seed;
  float radius, thickness;
  float height, unused0, unused1, unused2;
};

STRUCT(SpawnArgs) {
  Emitter emitter;
  uint first_particle, first_slot;
};

STRUCT(FlowOctave) {
  float frequency, amplitude;
  uint seed, phase;
  float shift_x, shift_y, shift_z, unused;
};

// One row of the matrix from world space to pixels.
STRUCT(Plane) { float x, y, z, offset; };

STRUCT(Screen) {
  Plane to_column, to_row, to_depth;
  float width, height;
  float light;  // Units of light that a particle at depth 1 adds.
  float nearest;
};

STRUCT(FlowArgs) {
  Emitter emitter;
  Screen screen;
  FlowOctave octaves[MAX_FLOW_OCTAVES];
  uint first_particle, octave_count, colour_by;
  float seconds, lifetime, lives_per_second, rise, inverse_top_speed;
};
