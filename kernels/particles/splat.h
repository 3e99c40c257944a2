// Turns a particle into light on one pixel.
#pragma once

#include "common/hash.h"
#include "particles/light.h"
#include "particles/screen_args.h"
#include "particles/vertex.h"

STRUCT(Splat) {
  Bool visible;
  Bool watches;  // Whether it looks at the sum that it adds to; see particles/light.h.
  Uint slot;
  Uint2 light;
};

FUNCTION Float distance_to(Triple plane, Float3 position) {
  return fma(position.x, plane.x, fma(position.y, plane.y, fma(position.z, plane.z, plane.w)));
}

// Moves a particle to a point of its own in the disc that the lens would blur it into.
FUNCTION Float3 defocused(Float3 position, Uint noise, Screen screen) {
  noise = noise + screen.sample_offset;
  const Float turn = unit_float(noise << 16);
  const Float reach =
      square_root(unit_float(noise)) * (distance_to(screen.to_depth, position) - screen.eye.w);
  return add_scaled(add_scaled(position, vector_of(screen.right), cosine(turn) * reach),
                    vector_of(screen.up), sine(turn) * reach);
}

FUNCTION Float byte_of(Uint bits, int index) {
  return to_float(as_int((bits >> (8 * index)) & 255u));
}

// A palette holds the square root of each channel, which spends its 8 bits where the eye does.
FUNCTION Uint channel_light(Uint colour, int channel, Float strength, Float dither) {
  const Float level = byte_of(colour, channel);
  return as_uint(to_int(fma(level * level, strength, dither)));
}

// `noise` nudges the particle by up to half a pixel, which smooths edges, and rounds its light up
// or down at random, so that particles fainter than one unit still add up to the right total.
FUNCTION Splat splat_of(Float3 position, Uint colour, Float opacity, Uint noise, Screen screen) {
  const Float depth = distance_to(screen.to_depth, position);
  const Float nearness = reciprocal(max(depth, screen.nearest));
  const Float column = fma(distance_to(screen.to_column, position), nearness,
                           fma(byte_of(noise, 0), 0.00390625f, -0.5f));
  const Float row = fma(distance_to(screen.to_row, position), nearness,
                        fma(byte_of(noise, 1), 0.00390625f, -0.5f));

  Splat splat;
  splat.visible = depth > screen.nearest && column >= 0.0f && column < screen.width &&
                  row >= 0.0f && row < screen.height;
  const Uint pixel = as_uint(to_int(row) * to_int(screen.width) + to_int(column));
  splat.slot = LIGHT_SLOT(pixel, screen.plane);

  const Float strength =
      min(screen.light * nearness * nearness, LIGHT_MOST) * opacity * 0.0000153787f;  // 1 / 255²
  const Float dither = unit_float(noise);
  const Uint red = channel_light(colour, 0, strength, dither);
  const Uint green = channel_light(colour, 1, strength, dither);
  const Uint blue = channel_light(colour, 2, strength, dither);
  splat.light = uvec2(LIGHT_LOW(red, green), LIGHT_HIGH(green, blue));
  splat.watches = (draw(noise, 1) >> 18) < (red | green | blue);
  return splat;
}

// Spreads a particle's light over `screen.splats` points of the path that it has come along.
FUNCTION void add_splats(Item item, WRITABLE(uint64, light), Float3 position, Float3 velocity,
                         Uint colour, Float opacity, Uint noise, Screen screen) {
  noise = noise + screen.sample_offset;
  NO_UNROLL
  for (uint i = 0u; i < screen.splats; ++i) {
    const Splat splat = splat_of(position, colour, opacity, noise, screen);
    atomic_add64(light, splat.slot, splat.light, splat.visible && !splat.watches);
    if (SELDOM(any_lane(splat.visible && splat.watches))) {
      const Uint2 before =
          atomic_add64(light, splat.slot, splat.light, splat.visible && splat.watches);
      atomic_or64(light, splat.slot, LIGHT_BURNT_OUT, LIGHT_OVERFLOW(before.x, before.y) != 0u);
    }
    position = add_scaled(position, velocity, -screen.seconds_a_splat);
    noise = noise + 0x9E3792C1u;  // Spreads its two low bytes evenly over a pixel.
  }
}
