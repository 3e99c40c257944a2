// Moves each particle and draws it, in one pass over its state: 16 bytes, or 32 with inertia.
#pragma once

GROUP_OF(256)
SPECIALISE(DRAWING, DRAW_SPLATS, DRAW_NOTHING)
SWITCH(FAST)

#include "particles/emitter.h"
#include "particles/fast_curl.h"
#include "particles/forces.h"
#include "particles/splat.h"

STRUCT(Particle) {
  Float3 position, velocity;
  Float age;      // From 0 to 1.
  Float seconds;  // How long it moves for in this step.
};

FUNCTION Particle at_rest(Float4 state) {
  Particle particle;
  particle.position = xyz(state);
  particle.velocity = vec3(0.0f, 0.0f, 0.0f);
  particle.age = state.w;
  particle.seconds = 0.0f;
  return particle;
}

FUNCTION Particle aged(Item item, READABLE(float4, points), Particle particle, Uint hash,
                       Emitter emitter, Motion motion) {
  particle.age = particle.age + motion.ageing;
  particle.seconds = motion.seconds;
  const Bool reborn = particle.age >= 1.0f;
  if (SELDOM(any_lane(reborn))) {
    particle.position =
        select3(reborn, birthplace(item, PASS(points), item.x, hash, emitter), particle.position);
    if (emitter.inertial != 0u) {
      particle.velocity = select3(reborn, birth_velocity(hash, emitter), particle.velocity);
    }
    particle.age = particle.age - floor(particle.age);
    // Moving only for the time since birth keeps each step's newborns from forming a layer.
    particle.seconds = select(reborn, particle.age * motion.lifetime, particle.seconds);
  }
  return particle;
}

// Puts a particle that is inside the sphere on its surface, and lets it slide.
FUNCTION Particle kept_out(Particle particle, Triple sphere) {
  const Float3 arm = particle.position - vector_of(sphere);
  const Float squared = max(dot3(arm, arm), 1e-12f);
  const Float inverse = inverse_square_root(squared);
  const Float depth = max(fma(-squared, inverse, sphere.w), 0.0f);
  const Float3 normal = arm * inverse;
  const Float inward = select(depth > 0.0f, min(dot3(particle.velocity, normal), 0.0f), 0.0f);
  particle.position = add_scaled(particle.position, normal, depth);
  particle.velocity = add_scaled(particle.velocity, normal, -inward);
  return particle;
}

FUNCTION Particle moved(Particle particle, Float3 force, Motion motion, Triple obstacle) {
  particle.velocity = add_scaled(force * motion.gained, particle.velocity, motion.kept);
  particle.position = add_scaled(particle.position, particle.velocity, particle.seconds);
  if (SELDOM(obstacle.w > 0.0f)) particle = kept_out(particle, obstacle);
  return particle;
}

// The state runs up to a step ahead of the picture.
FUNCTION Particle as_seen(Particle particle, Motion motion, Triple obstacle) {
  const Float back = min(particle.age * motion.lifetime, motion.lead);
  particle.position = add_scaled(particle.position, particle.velocity, -back);
  if (SELDOM(obstacle.w > 0.0f && motion.lead > 0.0f)) particle = kept_out(particle, obstacle);
  return particle;
}

// Rises quickly and dies away slowly, so that neither birth nor death shows as a pop.
FUNCTION Float opacity_at(Float age) {
  return min(age * 8.0f, 1.0f) * min(fma(age, -2.0f, 2.0f), 1.0f);
}

FUNCTION Float shade_of(Particle particle, Uint hash, uint colour_by, Motion motion) {
  if (colour_by == COLOUR_BY_AGE) return 1.0f - particle.age;
  if (colour_by == COLOUR_BY_ORIGIN) return origin_of(hash);
  return square_root(dot3(particle.velocity, particle.velocity)) * motion.inverse_top_speed;
}

// It writes `light`, `vertices` or neither.
KERNEL(FlowArgs, WRITES(float4, particles) MAY_WRITE(float4, velocities) MAY_READ(uint, palette)
                     MAY_WRITE(uint64, light) MAY_WRITE(uint4, vertices) MAY_READ(float4, pushes)
                         MAY_READ(float4, points)) {
  CLAIM(item);
  const Uint hash = particle_hash(item.x, args.emitter);
  Particle particle = at_rest(load(particles, item.x));
  if (args.emitter.inertial != 0u) particle.velocity = xyz(load(velocities, item.x));

  particle = aged(item, PASS(points), particle, hash, args.emitter, args.motion);
  const Float3 at = particle.position;
  const Float3 skewed = skewed_position(at);
  Float speed_up = 1.0f;
  if (SELDOM(args.obstacle.w > 0.0f)) speed_up = speed_up_near(args.obstacle, at);
  const Float reach = particle.seconds * args.motion.gained * speed_up;

  Float3 force = vector_of(args.gravity);
  if (FAST) {
    NO_UNROLL
    for (uint i = 0u; i < args.octave_count; ++i)
      force = add_fast_curl(force, at, reach, args.octaves[i], args.phase);
  } else {
    MAY_UNROLL
    for (uint i = 0u; i < MAX_FLOW_OCTAVES; ++i) {
      force = add_curl(force, skewed, args.octaves[i], args.phase);
      if (i + 1u == args.octave_count) break;
    }
  }
  if (SELDOM(args.attractor_count > 0u)) {
    Float4 pull = vec4(0.0f, 0.0f, 0.0f, 0.0f);
    NO_UNROLL
    for (uint i = 0u; i < args.attractor_count; ++i)
      pull = add_pull(pull, at, args.attractors[i], args.core_squared);
    force = force + mean_pull(pull, reach);
  }
  if (SELDOM(args.vortex != 0.0f))
    force = add_vortex(force, at, reach, args.vortex, args.core_squared);
  if (SELDOM(args.pushed != 0u)) force = force + xyz(load(pushes, item.x));
  if (SELDOM(args.emitter.pull > 0.0f))
    force = add_spring(force, birthplace(item, PASS(points), item.x, hash, args.emitter) - at,
                       args.emitter.pull, reach);
  if (SELDOM(args.obstacle.w > 0.0f)) force = around(args.obstacle, speed_up, at, force, reach);
  particle = moved(particle, force, args.motion, args.obstacle);

  if (args.stores != 0u) {
    store(particles, item.x, joined(particle.position, particle.age));
    if (args.emitter.inertial != 0u) store(velocities, item.x, joined(particle.velocity, 0.0f));
  }
  if (DRAWING == DRAW_NOTHING) return;

  Float3 seen = as_seen(particle, args.motion, args.obstacle).position;
  Float opacity = opacity_at(particle.age);
  if (args.obstacle.w > 0.0f) {
    opacity = select(is_behind(args.obstacle, seen, vector_of(args.screen.eye)), 0.0f, opacity);
  }
  if (args.screen.blurs != 0u) seen = defocused(seen, scramble(hash + 6u), args.screen);
  const Float shade = shade_of(particle, hash, args.screen.colour_by, args.motion);
  Uint colour = gather(palette, palette_index(shade));
  if (args.emitter.has_colours != 0u)
    colour = as_uint(to_int(point_of(item, PASS(points), item.x, args.emitter).w));

  if (DRAWING == DRAW_POINTS) {
    store(vertices, item.x, vertex_of(seen, colour | (as_uint(to_int(opacity * 255.0f)) << 24)));
    return;
  }
  add_splats(item, PASS(light), seen, particle.velocity, colour, opacity, draw(hash, 0),
             args.screen);
}
