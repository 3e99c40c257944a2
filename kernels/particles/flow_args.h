// What the host passes to particles/spawn.h and particles/flow.h.
#pragma once

#include "particles/curl_args.h"

#define MAX_FLOW_OCTAVES 6
#define MAX_ATTRACTORS 3

#define DRAW_SPLATS 0
#define DRAW_POINTS 1
#define DRAW_NOTHING 2

#define SHAPE_BOX 0u
#define SHAPE_SPHERE 1u
#define SHAPE_RING 2u
#define SHAPE_PLANE 3u
#define SHAPE_POINT 4u

#define COLOUR_BY_SPEED 0u
#define COLOUR_BY_AGE 1u
#define COLOUR_BY_ORIGIN 2u

STRUCT(Emitter) {
  Triple centre;
  Triple size;      // Half of it; w is the thickness.
  Triple velocity;  // w is the most that chance adds to it.
  uint shape, seed;
  uint inertial, first_particle;
};

STRUCT(SpawnArgs) {
  Emitter emitter;
  uint first_slot;
};

// One step makes the velocity `kept` times itself, plus `gained` times the force.
STRUCT(Motion) {
  float seconds, kept, gained, ageing;
  float lifetime, inverse_top_speed, lead, unused;
};

STRUCT(Screen) {
  // Rows of the matrix from world space to pixels.
  Triple to_column, to_row, to_depth;
  Triple eye;        // w is the depth that is in focus.
  Triple right, up;  // Each as long as the blur is wide, for a unit of depth out of focus.
  float width, height;
  float light;  // Units of light that a particle at depth 1 adds.
  float nearest;
  uint plane;  // As LIGHT_PLANE gives it.
  uint blurs, colour_by;
  uint splats;  // How many splats share a particle's light, along its path.
  float seconds_a_splat, unused0, unused1, unused2;
};

STRUCT(FlowArgs) {
  Emitter emitter;
  Motion motion;
  Screen screen;
  CurlOctave octaves[MAX_FLOW_OCTAVES];
  Triple attractors[MAX_ATTRACTORS];  // w is the strength.
  Triple gravity;
  Triple obstacle;  // w is the radius; zero for none.
  uint octave_count, attractor_count, phase, stores;
  float vortex, core_squared;
  uint pushed;  // Whether `pushes` holds a force for each particle.
};
