// Draws a ParticleSystem: as light, or as vertices in the order of the particles' numbers.
#pragma once

GROUP_OF(256)
SPECIALISE(DRAWING, DRAW_SPLATS, DRAW_POINTS)

#include "particles/splat.h"

STRUCT(ShowArgs) {
  Screen screen;
  float lead;               // How far the state runs ahead of the picture, in its velocities' time.
  float inverse_top_speed;  // Zero to colour by shade.
  float wall;
  float to_seconds;  // What makes a velocity one of units a second.
};

// Traced back from a bounce, a particle would pass through the wall that it came off.
FUNCTION Float mirrored_in(Float coordinate, float wall) {
  return fma(limited(coordinate, wall), 2.0f, -coordinate);
}

KERNEL(ShowArgs, READS(float4, positions) READS(float4, velocities) READS(uint, palette)
                     MAY_WRITE(uint64, light) MAY_WRITE(uint4, vertices)) {
  CLAIM(item);
  const Float4 position = load(positions, item.x);
  const Float4 moving = load(velocities, item.x);
  const Float3 velocity = xyz(moving);
  const Uint number = as_uint(to_int(moving.w));
  Float shade = position.w;
  if (args.inverse_top_speed != 0.0f)
    shade = square_root(dot3(velocity, velocity)) * args.inverse_top_speed;
  const Uint colour = gather(palette, palette_index(shade));
  const Float3 back = add_scaled(xyz(position), velocity, -args.lead);
  Float3 seen = vec3(mirrored_in(back.x, args.wall), mirrored_in(back.y, args.wall),
                     mirrored_in(back.z, args.wall));

  if (DRAWING == DRAW_POINTS) {
    scatter(vertices, number, vertex_of(seen, colour));
    return;
  }
  const Uint hash = scramble(number);
  if (args.screen.blurs != 0u) seen = defocused(seen, scramble(hash + 6u), args.screen);
  add_splats(item, PASS(light), seen, velocity * args.to_seconds, colour, 1.0f, draw(hash, 0),
             args.screen);
}
