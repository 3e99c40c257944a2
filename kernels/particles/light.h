// The layout of a pixel of accumulated light, shared by the kernel, the host and the shader.
//
// A pixel is one 64-bit integer, so that a particle costs one atomic add and the sum does not
// depend on order. Bit 0 is a flag, then come 21 bits each of red, green and blue. A channel that
// reaches its top bit marks the pixel as burnt out. Whoever sees that sets the flag, which no
// carry can reach, so the pixel stays white however often its channels wrap.
//
// An add that returns the old sum is a third slower, so a particle looks with a chance of its light
// over 2^14. The top bit stays set for 2^20 units, and the odds that none looks are under e^-60.
#pragma once

// Neighbouring pixels are dealt out to 32 planes, so that a dense clump is spread over all of a
// GPU's cache and not queued at a few of its slices.
#define LIGHT_PLANES 32u
#define LIGHT_PLANE(pixels) ((pixels) / 512u * 16u + 16u)
#define LIGHT_SLOT(pixel, plane) (((pixel) & 31u) * (plane) + ((pixel) >> 5))

#define LIGHT_BURNT_OUT 1u
#define LIGHT_TOP_BITS_LOW 0x00200000u
#define LIGHT_TOP_BITS_HIGH 0x80000400u

// The units of light that show as white, and the most that one particle adds to a channel.
#define LIGHT_WHITE 4096.0f
#define LIGHT_MOST 262144.0f

#define LIGHT_LOW(red, green) (((red) << 1) | ((green) << 22))
#define LIGHT_HIGH(green, blue) (((green) >> 10) | ((blue) << 11))

#define LIGHT_RED(low) (((low) >> 1) & 0x1FFFFFu)
#define LIGHT_GREEN(low, high) (((low) >> 22) | (((high) & 0x7FFu) << 10))
#define LIGHT_BLUE(high) ((high) >> 11)
#define LIGHT_OVERFLOW(low, high) (((low) & LIGHT_TOP_BITS_LOW) | ((high) & LIGHT_TOP_BITS_HIGH))
