// Where particles are born. A particle's place depends on its number and the seed alone.
#pragma once

#include "common/hash.h"
#include "common/math.h"
#include "particles/flow_args.h"

FUNCTION Uint particle_hash(Uint particle, Emitter emitter) {
  return scramble(particle + emitter.seed);
}

FUNCTION Float random(Uint hash, uint which) { return unit_float(scramble(hash + which)); }

// How far across the emitter a particle starts, from 0 to 1.
FUNCTION Float origin_of(Uint hash) { return unit_float(hash); }

FUNCTION Float3 point_on_shape(Uint hash, Emitter emitter) {
  const Float across = fma(origin_of(hash), 2.0f, -1.0f);
  const Float turn = random(hash, 1u);
  const Float depth = fma(random(hash, 2u), 2.0f, -1.0f);

  if (emitter.shape == SHAPE_CUBE) {
    return vec3(fma(turn, 2.0f, -1.0f), across, depth) * emitter.radius;
  }
  if (emitter.shape == SHAPE_SPHERE) {
    const Float girth = square_root(fma(-across, across, 1.0f));
    const Float radius = fma(depth, emitter.thickness, 1.0f) * emitter.radius;
    return vec3(cosine(turn) * girth, across, sine(turn) * girth) * radius;
  }
  // Colour by origin runs half way round the ring on each side, so that it has no seam.
  const Float around = origin_of(hash) * choose(depth < 0.0f, -0.5f, 0.5f);
  const Float tube = square_root(abs(depth)) * emitter.thickness;
  const Float reach = fma(cosine(turn), tube, 1.0f);
  return vec3(cosine(around) * reach, sine(turn) * tube, sine(around) * reach) * emitter.radius;
}

FUNCTION Float3 birthplace(Uint hash, Emitter emitter) {
  return point_on_shape(hash, emitter) + vec3(0.0f, emitter.height, 0.0f);
}
