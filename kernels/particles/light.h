// The layout of a pixel of accumulated light, shared by the kernel, the host and the shader.
//
// A pixel is one 64-bit integer, so that a particle costs one atomic add and the sum does not
// depend on order. Bit 0 is a flag, then come 21 bits each of red, green and blue. A channel that
// reaches its top bit marks the pixel as burnt out. Whoever sees that sets the flag, which no
// carry can reach, so the pixel stays white however often its channels wrap.
#pragma once

#define LIGHT_BURNT_OUT 1u
#define LIGHT_TOP_BITS_LOW 0x00200000u
#define LIGHT_TOP_BITS_HIGH 0x80000400u

// The units of light that show as white, and the most that one particle adds to a channel.
#define LIGHT_WHITE 4096.0f
#define LIGHT_MOST 262144.0f

#define LIGHT_LOW(red, green) (((red) << 1) | ((green) << 22))
#define LIGHT_HIGH(green, blue) (((green) >> 10) | ((blue) << 11))

#define LIGHT_RED(low) (((low) >> 1) & 0x1FFFFFu)
#define LIGHT_GREEN(low, high) (((low) >> 22) | (((high)&0x7FFu) << 10))
#define LIGHT_BLUE(high) ((high) >> 11)
#define LIGHT_OVERFLOW(low, high) (((low)&LIGHT_TOP_BITS_LOW) | ((high)&LIGHT_TOP_BITS_HIGH))
