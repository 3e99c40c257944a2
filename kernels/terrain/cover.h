// What covers the ground. The view's shader includes this too, so an export has its colours.
#pragma once

#include "common/math.h"
#include "terrain/cover_args.h"

STRUCT(Site) {
  Float level;
  Float upright;   // The upward part of the normal.
  Float bump;      // Positive on ridges and negative in gullies, to at most a half.
  Float sediment;  // From 0 to 1.
};

STRUCT(Cover) {
  Float4 shares;  // Of sand, plants, rock and snow.
  Float3 colour;
};

// From 0 at `start` to 1 over a distance of 1 / `steepness`.
FUNCTION Float eased(Float x, float start, float steepness) {
  const Float t = saturate01((x - start) * steepness);
  return t * t * fma(t, -2.0f, 3.0f);
}

FUNCTION Float3 lerp3(Float3 a, Float3 b, Float share) { return add_scaled(a, b - a, share); }

FUNCTION Cover cover_of(Site site, Scenery scenery) {
  const Float above_water = site.level - scenery.shore.w;
  const Float above_snow = site.level - scenery.lowland.w;
  const Float dryness = fma(site.bump, 0.9f, fma(site.sediment, -0.25f, above_water));
  const Float3 plants =
      lerp3(vector_of(scenery.lowland), vector_of(scenery.highland), eased(dryness, 0.05f, 2.0f));
  const Float strata = sine(site.level * 15.12f) * sine(fma(site.level, 5.889f, 0.159f));
  const Float3 rock =
      vector_of(scenery.rock) * fma(site.bump, 0.9f, fma(strata, scenery.rock.w, 1.0f));

  const Float inland = eased(fma(site.bump, 0.02f, above_water), 0.008f, 45.0f);
  const Float soil =
      eased(fma(max(above_snow + 0.3f, 0.0f), -0.25f, site.upright), scenery.highland.w, 7.1f);
  const Float snow =
      eased(fma(site.bump, -0.2f, fma(site.upright - 0.85f, 0.5f, above_snow)), -0.03f, 14.3f) *
      eased(fma(site.bump, -0.12f, site.upright), 0.52f, 5.0f);
  const Float bare = 1.0f - snow;
  Cover cover;
  cover.shares =
      vec4(soil * (1.0f - inland) * bare, soil * inland * bare, (1.0f - soil) * bare, snow);
  cover.colour = lerp3(lerp3(rock, lerp3(vector_of(scenery.shore), plants, inland), soil),
                       vec3(0.8f, 0.83f, 0.88f), snow);
  return cover;
}

// A bed as it looks through so much water, in values.
FUNCTION Float3 under_water(Float3 bed, Float depth) {
  const Float3 clear = vec3(reciprocal(fma(depth, fma(depth, 3500.0f, 70.0f), 1.0f)),
                            reciprocal(fma(depth, fma(depth, 210.0f, 17.0f), 1.0f)),
                            reciprocal(fma(depth, fma(depth, 100.0f, 12.0f), 1.0f)));
  return add_scaled(vec3(bed.x * clear.x, bed.y * clear.y, bed.z * clear.z),
                    vec3(0.002f, 0.016f, 0.04f), 1.0f - clear.y);
}

// For the map of water, from 0 to 1: how much of the ground a river or a lake hides, and its
// colour.
FUNCTION Float wetness(Float water) { return eased(water, 0.03f, 6.0f); }

FUNCTION Float3 inland_water(Float water, Scenery scenery) {
  return under_water(vector_of(scenery.shore) * 0.5f, fma(water, 0.1f, 0.03f));
}
