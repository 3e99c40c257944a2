// Draws the bodies: as light, or as vertices in the order of their numbers.
#pragma once

GROUP_OF(256)
SPECIALISE(DRAWING, DRAW_SPLATS, DRAW_POINTS)

#include "gravity/args.h"
#include "gravity/show_args.h"
#include "particles/splat.h"

// Its neighbours along the curve are its neighbours in space.
FUNCTION Float density_shade(READABLE(float4, positions), Uint place, Float3 at,
                             float inverse_spacing) {
  Float sum = 1e-30f;
  REPEAT(i, 0, 8) {
    const Float3 apart = xyz(gather(positions, place ^ (i < 4 ? i + 1u : 3u * i - 6u))) - at;
    sum = sum + dot3(apart, apart);
  }
  return fma(linear_log2(sum * inverse_spacing), -0.1f, 0.5f);
}

KERNEL(BodyShowArgs,
       READS(float4, positions) READS(float4, velocities) READS(uint, palette)
           MAY_READ(uint, places) MAY_WRITE(uint64, light) MAY_WRITE(uint4, vertices)) {
  CLAIM(item);
  const uint index = args.first + item.x;
  const Uint place = DRAWING == DRAW_POINTS ? load(places, index) : each_item(item) + args.first;
  const Float3 at = xyz(DRAWING == DRAW_POINTS ? gather(positions, place) : load(positions, index));
  const Float4 moving =
      DRAWING == DRAW_POINTS ? gather(velocities, place) : load(velocities, index);
  const Uint number = as_uint(moving.w) & NUMBER_BITS;

  Float shade = 0.0f;
  Float opacity = 0.0f;
  REPEAT(i, 0, MOST_COMPONENTS) {
    const ComponentLook look = args.components[i];
    const Bool earlier = number < look.first;
    const Float along = to_float(as_int(number - look.first)) * look.inverse_count;
    shade = select(earlier, shade, lerp(look.first_shade, look.last_shade, along));
    opacity = select(earlier, opacity, lerp(look.first_opacity, look.last_opacity, along * along));
  }
  if (args.screen.colour_by == BY_SPEED) shade = rough_length(xyz(moving)) * args.inverse_top_speed;
  if (args.screen.colour_by == BY_DENSITY)
    shade = density_shade(PASS(positions), place, at, args.inverse_spacing);
  const Uint colour = gather(palette, palette_index(shade));
  Float3 seen =
      add_scaled(vector_of(args.offset), add_scaled(at, xyz(moving), -args.lead), args.offset.w);

  if (DRAWING == DRAW_POINTS) {
    store(vertices, args.first_out + item.x, vertex_of(seen, colour | 0xFF000000u));
    return;
  }
  const Uint hash = scramble(number);
  if (args.screen.blurs != 0u) seen = defocused(seen, scramble(hash + 6u), args.screen);
  // What is at the eye is not seen, and costs no add.
  const Bool shown = opacity > 0.0f && number < args.bodies;
  const Float pace = select(shown, args.offset.w * args.drift_a_second, 0.0f);
  add_splats(item, PASS(light), select3(shown, seen, vector_of(args.screen.eye)),
             xyz(moving) * pace, colour, opacity, draw(hash, 0), args.screen);
}
