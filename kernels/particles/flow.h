// Moves each particle through the noise and draws it, in one pass over its 16 bytes of state.
#pragma once

#include "particles/curl.h"
#include "particles/emitter.h"
#include "particles/splat.h"

// Rises quickly and dies away slowly, so that neither birth nor death shows as a pop.
FUNCTION Float opacity_at(Float age) {
  return min(age * 8.0f, 1.0f) * min(fma(age, -2.0f, 2.0f), 1.0f);
}

// The variant writes either `light` or `vertices`, and leaves the other alone.
KERNEL(FlowArgs, WRITES(0, float4, particles) READS(1, uint, palette) WRITES(2, uint64, light)
                     WRITES(3, uint4, vertices)) {
  CLAIM(item);
  const Float4 state = load(particles, item.x);
  const Uint hash = particle_hash(each_lane(args.first_particle + item.x), args.emitter);
  Float3 position = vec3(state.x, state.y, state.z);
  Float age = fma(args.seconds, args.lives_per_second, state.w);
  Float seconds = args.seconds;

  const Bool reborn = age >= 1.0f;
  if (any_lane(reborn)) {
    position = choose3(reborn, birthplace(hash, args.emitter), position);
    age = age - floor(age);
    // Moving only for the time since birth keeps each frame's newborns from forming a layer.
    seconds = choose(reborn, age * args.lifetime, seconds);
  }

  Float3 swirl = vec3(0.0f, 0.0f, 0.0f);
  NO_UNROLL
  for (uint octave = 0u; octave < args.octave_count; ++octave) {
    swirl = add_curl(swirl, position, args.octaves[octave]);
  }
  position = add_scaled(position, vec3(swirl.x, swirl.y + args.rise, swirl.z), seconds);
  store(particles, item.x, vec4(position.x, position.y, position.z, age));

  Float shade = args.colour_by == COLOUR_BY_AGE ? 1.0f - age : origin_of(hash);
  if (args.colour_by == COLOUR_BY_SPEED) {
    shade = square_root(dot3(swirl, swirl)) * args.inverse_top_speed;
  }
  const Uint colour = gather(palette, as_uint(to_int(saturate01(shade) * 255.99f)));
  const Float opacity = opacity_at(age);

  if (VARIANT == DRAW_POINTS) {
    const Uint rgba = colour | (as_uint(to_int(opacity * 255.0f)) << 24);
    store(vertices, item.x,
          uvec4(as_uint(position.x), as_uint(position.y), as_uint(position.z), rgba));
  } else {
    const Splat splat = splat_of(position, colour, opacity, hash * 0x9E3779B1u, args.screen);
    const Uint2 before = atomic_add(light, splat.pixel, splat.light, splat.visible);
    const Bool unmarked = (before.x & LIGHT_BURNT_OUT) == 0u;
    atomic_or(light, splat.pixel, LIGHT_BURNT_OUT,
              unmarked && LIGHT_OVERFLOW(before.x, before.y) != 0u);
  }
}
