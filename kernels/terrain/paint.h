// Gives a grid of heights its colours, or with SPLAT the shares of its covers, as RGBA bytes.
#pragma once

GROUP_OF(64)
SWITCH(SPLAT)

#include "common/bytes.h"
#include "terrain/cover.h"

STRUCT(PaintArgs) {
  Scenery scenery;
  uint width;                    // Of the results.
  uint lie_radius, bump_radius;  // The heights have an apron of the first.
  // How high a value of 1 stands, over 1 and over each of those.
  float rise, lie_rise, bump_rise;
  uint has_traces;
};

FUNCTION Float upright_at(READABLE(float, heights), Item item, uint centre, uint radius, uint row,
                          float rise) {
  const Float x = (load(heights, centre - radius) - load(heights, centre + radius)) * (0.5f * rise);
  const Float y =
      (load(heights, centre - radius * row) - load(heights, centre + radius * row)) * (0.5f * rise);
  return inverse_square_root(fma(x, x, fma(y, y, 1.0f)));
}

// Within three steps of sRGB's curve.
FUNCTION Float encoded(Float light) { return fma(square_root(light), 1.138f, light * -0.138f); }

KERNEL(PaintArgs, READS(float, heights) MAY_READ(float, sediment) MAY_READ(float, water)
                      WRITES(uint, pixels)) {
  CLAIM(item);
  const uint row = args.width + 2u * args.lie_radius;
  const uint centre = (item.y + args.lie_radius) * row + item.x + args.lie_radius;
  const uint pixel = item.y * args.width + item.x;
  const uint r = args.bump_radius;
  const Float around = load(heights, centre - r) + load(heights, centre + r) +
                       load(heights, centre - r * row) + load(heights, centre + r * row);
  Site site;
  site.level = load(heights, centre);
  site.upright =
      lerp(upright_at(PASS(heights), item, centre, 1u, row, args.rise),
           upright_at(PASS(heights), item, centre, args.lie_radius, row, args.lie_rise), 0.7f);
  site.bump = limited(fma(around, -0.25f, site.level) * args.bump_rise, 0.5f);
  site.sediment = 0.0f;
  Float wet = 0.0f;
  if (args.has_traces != 0u) {
    site.sediment = saturate01(fma(load(sediment, pixel), 0.5f, 0.5f));
    wet = saturate01(fma(load(water, pixel), 0.5f, 0.5f));
  }
  const Cover cover = cover_of(site, args.scenery);
  Float4 result = cover.shares;
  if (!SPLAT) {
    const Float depth = args.scenery.shore.w - site.level;
    const Float3 land = lerp3(cover.colour, inland_water(wet, args.scenery), wetness(wet));
    const Float3 sea = under_water(vector_of(args.scenery.shore), max(depth, 0.0f));
    const Float3 colour = max3(select3(depth > 0.0f, sea, land), vec3(0.0f, 0.0f, 0.0f));
    result = vec4(encoded(colour.x), encoded(colour.y), encoded(colour.z), 1.0f);
  }
  store(pixels, pixel, as_bytes(result));
}
