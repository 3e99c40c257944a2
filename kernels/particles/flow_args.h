// What the host passes to particles/spawn.h and particles/flow.h.
#pragma once

#include "particles/curl_args.h"
#include "particles/screen_args.h"

#define MAX_FLOW_OCTAVES 6
#define MAX_ATTRACTORS 3

#define SHAPE_BOX 0u
#define SHAPE_SPHERE 1u
#define SHAPE_RING 2u
#define SHAPE_PLANE 3u
#define SHAPE_POINT 4u

// The table of points repeats so many at its end, for the lanes of a load that starts just before
// it.
#define SPARE_POINTS 64

#define COLOUR_BY_SPEED 0u
#define COLOUR_BY_AGE 1u
#define COLOUR_BY_ORIGIN 2u

STRUCT(Emitter) {
  Triple centre;
  Triple size;      // Half of it; w is the thickness.
  Triple velocity;  // w is the most that chance adds to it.
  uint shape, seed;
  uint inertial, first_particle;
  Triple jitter;  // How far from its point a particle may start, along each axis.
  uint points;    // How many a picture or a mesh has given it. At zero it has a shape.
  uint has_colours;
  float pull, unused;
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
