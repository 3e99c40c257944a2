// Where particles are born. A particle's place depends on its number and the seed alone.
#pragma once

#include "common/hash.h"
#include "common/math.h"
#include "particles/flow_args.h"

FUNCTION Uint particle_hash(uint first, Emitter emitter) {
  return scramble(each_lane(emitter.first_particle + first) + emitter.seed);
}

FUNCTION Float random(Uint hash, uint which) { return unit_float(scramble(hash + which)); }

// How far across the emitter a particle starts, from 0 to 1.
FUNCTION Float origin_of(Uint hash) { return unit_float(hash); }

FUNCTION Float3 on_unit_sphere(Float height, Float turn) {
  const Float girth = square_root(fma(-height, height, 1.0f));
  return vec3(cosine(turn) * girth, height, sine(turn) * girth);
}

FUNCTION Float3 point_on_shape(Uint hash, uint shape, float thickness) {
  const Float across = fma(origin_of(hash), 2.0f, -1.0f);
  const Float turn = random(hash, 1u);
  const Float depth = fma(random(hash, 2u), 2.0f, -1.0f);

  if (shape == SHAPE_BOX) return vec3(fma(turn, 2.0f, -1.0f), across, depth);
  if (shape == SHAPE_PLANE) return vec3(across, depth * thickness, fma(turn, 2.0f, -1.0f));
  if (shape == SHAPE_SPHERE) return on_unit_sphere(across, turn) * fma(depth, thickness, 1.0f);
  if (shape == SHAPE_POINT) return vec3(0.0f, 0.0f, 0.0f);
  // Colour by origin runs half way round the ring on each side, so that it has no seam.
  const Float angle = origin_of(hash) * select(depth < 0.0f, -0.5f, 0.5f);
  const Float tube = square_root(abs(depth)) * thickness;
  const Float reach = fma(cosine(turn), tube, 1.0f);
  return vec3(cosine(angle) * reach, sine(turn) * tube, sine(angle) * reach);
}

// A position, and in w the bytes of a colour as a whole number. Particles take the points in turn.
PLAIN_FUNCTION Float4 point_of(Item item, READABLE(float4, points), uint first, Emitter emitter) {
  return load(points, (emitter.first_particle + first) % emitter.points);
}

// The point is loaded only here, since holding it all through a step would slow every flow.
FUNCTION Float3 birthplace(Item item, READABLE(float4, points), uint first, Uint hash,
                           Emitter emitter) {
  Float3 on = point_on_shape(hash, emitter.shape, emitter.size.w);
  if (emitter.points != 0u) {
    const Float4 point = point_of(item, PASS(points), first, emitter);
    on = vec3(fma(on.x, emitter.jitter.x, point.x), fma(on.y, emitter.jitter.y, point.y),
              fma(on.z, emitter.jitter.z, point.z));
  }
  return vec3(fma(on.x, emitter.size.x, emitter.centre.x),
              fma(on.y, emitter.size.y, emitter.centre.y),
              fma(on.z, emitter.size.z, emitter.centre.z));
}

FUNCTION Float3 birth_velocity(Uint hash, Emitter emitter) {
  const Float3 direction = on_unit_sphere(fma(random(hash, 4u), 2.0f, -1.0f), random(hash, 5u));
  return add_scaled(vector_of(emitter.velocity), direction,
                    square_root(origin_of(hash)) * emitter.velocity.w);
}
