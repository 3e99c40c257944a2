// What a user's kernel has besides GLSL itself. glslang reads this before each one.
//
// A kernel knows `spindrift_NAME` as NAME, unless it declares that itself. A function whose name
// starts with `intrinsic_` stands for one in kernels/user/, and its body here is never used.

vec4 intrinsic_given(const int i) { return vec4(0.0); }
uint intrinsic_input(const int i) { return 0u; }
void intrinsic_output(const int i, const uint word) {}
vec4 intrinsic_source(const int i, const int index) { return vec4(0.0); }
uint intrinsic_word(const int i, const uint index) { return 0u; }

#define spindrift_input(i) uintBitsToFloat(intrinsic_input(i))
#define spindrift_first_four vec4(spindrift_input(0), spindrift_input(1), spindrift_input(2), spindrift_input(3))
#define spindrift_next_four vec4(spindrift_input(4), spindrift_input(5), spindrift_input(6), spindrift_input(7))
#define spindrift_knob(index) intrinsic_given(10 + index)

void spindrift_give(const float result) { intrinsic_output(0, floatBitsToUint(result)); }
void spindrift_give(const vec4 result) {
  intrinsic_output(0, floatBitsToUint(result.x));
  intrinsic_output(1, floatBitsToUint(result.y));
  intrinsic_output(2, floatBitsToUint(result.z));
  intrinsic_output(3, floatBitsToUint(result.w));
}

// In the order of `Uniforms`, in app/simulations/user/user_run.h.
float spindrift_iTime = intrinsic_given(0).x;
float spindrift_iGlobalTime = spindrift_iTime;
float spindrift_iTimeDelta = intrinsic_given(0).y;
int spindrift_iFrame = int(intrinsic_given(0).z);
float spindrift_iFrameRate = intrinsic_given(0).w;
vec3 spindrift_iResolution = intrinsic_given(1).xyz;
vec4 spindrift_iMouse = intrinsic_given(2);
vec3 spindrift_iChannelResolution[4] = {
    vec3(intrinsic_given(3).x, intrinsic_given(4).x, 1.0),
    vec3(intrinsic_given(3).y, intrinsic_given(4).y, 1.0),
    vec3(intrinsic_given(3).z, intrinsic_given(4).z, 1.0),
    vec3(intrinsic_given(3).w, intrinsic_given(4).w, 1.0)};
int spindrift_iCount = int(intrinsic_given(7).x);
float spindrift_iRadius = intrinsic_given(7).y;
int spindrift_iSeed = int(intrinsic_given(7).z);
// A run must repeat, so the date stands still.
vec4 spindrift_iDate = vec4(2000.0, 0.0, 1.0, 36600.0 + spindrift_iTime);
vec4 spindrift_iChannelTime = vec4(spindrift_iTime);
const float spindrift_iSampleRate = 44100.0;

vec4 spindrift_gl_FragCoord = vec4(0.0, 0.0, 0.5, 1.0);
bool spindrift_is_discarded = false;
void spindrift_discard() { spindrift_is_discarded = true; }

// Channels

struct spindrift_sampler2D { int number; };
const spindrift_sampler2D spindrift_iChannel0 = {0}, spindrift_iChannel1 = {1};
const spindrift_sampler2D spindrift_iChannel2 = {2}, spindrift_iChannel3 = {3};
#define SAMPLER const spindrift_sampler2D channel

ivec2 spindrift_textureSize(SAMPLER, const int level) {
  return ivec2(intrinsic_given(3)[channel.number], intrinsic_given(4)[channel.number]);
}

vec4 spindrift_texel_of(SAMPLER, const int index) {
  if (channel.number == 0) return intrinsic_source(0, index);
  if (channel.number == 1) return intrinsic_source(1, index);
  if (channel.number == 2) return intrinsic_source(2, index);
  return intrinsic_source(3, index);
}

vec4 spindrift_texelFetch(SAMPLER, const ivec2 at, const int level) {
  ivec2 size = spindrift_textureSize(channel, 0);
  bool is_inside = all(lessThan(uvec2(at), uvec2(size)));
  vec4 texel = spindrift_texel_of(channel, is_inside ? at.y * size.x + at.x : 0);
  return is_inside ? texel : vec4(0.0);
}

vec4 spindrift_texture(SAMPLER, const vec2 uv) {
  vec2 size = vec2(intrinsic_given(3)[channel.number], intrinsic_given(4)[channel.number]);
  float repeats = intrinsic_given(5)[channel.number], is_linear = intrinsic_given(6)[channel.number];
  vec2 at = (uv - floor(uv) * repeats) * size - 0.5 * is_linear;
  vec2 low = floor(at), share = clamp((at - low) * is_linear, 0.0, 1.0);
  vec4 sides = vec4(low, low + 1.0);
  sides += size.xyxy * repeats * vec4(lessThan(sides.xy, vec2(0.0)), -step(size, sides.zw));
  ivec4 index = ivec4(clamp(sides, vec4(0.0), size.xyxy - 1.0)) * ivec2(1, size.x).xyxy;
  return mix(mix(spindrift_texel_of(channel, index.y + index.x), spindrift_texel_of(channel, index.y + index.z), share.x),
             mix(spindrift_texel_of(channel, index.w + index.x), spindrift_texel_of(channel, index.w + index.z), share.x),
             share.y);
}

// In place of a cube map, the picture is wrapped around a sphere.
vec4 spindrift_texture(SAMPLER, const vec3 way) {
  return spindrift_texture(channel, vec2(atan(way.x, -way.z) * 0.15915494, atan(way.y, length(way.xz)) * 0.31830989) + 0.5);
}

// A channel has one level of detail.
#define AT_ANY_LEVEL(Place)                                                                           \
  vec4 spindrift_texture(SAMPLER, const Place at, const float bias) { return spindrift_texture(channel, at); } \
  vec4 spindrift_textureLod(SAMPLER, const Place at, const float level) { return spindrift_texture(channel, at); } \
  vec4 spindrift_textureGrad(SAMPLER, const Place at, const Place dx, const Place dy) { return spindrift_texture(channel, at); }
AT_ANY_LEVEL(vec2)
AT_ANY_LEVEL(vec3)

vec4 spindrift_textureOffset(SAMPLER, const vec2 uv, const ivec2 offset) {
  return spindrift_texture(channel, uv + vec2(offset) / vec2(spindrift_textureSize(channel, 0)));
}

vec4 spindrift_texelFetchOffset(SAMPLER, const ivec2 at, const int level, const ivec2 offset) {
  return spindrift_texelFetch(channel, at + offset, 0);
}

// Noise

#define NOISES(Place, suffix, four)                                                     \
  float intrinsic_perlin##suffix(const vec4 p) { return 0.0; }                          \
  vec4 intrinsic_simplex##suffix(const vec4 p) { return p; }                            \
  float intrinsic_cellular##suffix(const vec4 p) { return 0.0; }                        \
  float intrinsic_random##suffix(const vec4 p) { return 0.0; }                          \
  float spindrift_perlin(const Place p) { return intrinsic_perlin##suffix(four); }      \
  float spindrift_simplex(const Place p) { return intrinsic_simplex##suffix(four).x; }  \
  float spindrift_cellular(const Place p) { return intrinsic_cellular##suffix(four); }  \
  float spindrift_random(const Place p) { return intrinsic_random##suffix(four); }
NOISES(vec2, _2d, vec4(p, 0.0, 0.0))
NOISES(vec3, _3d, vec4(p, 0.0))
NOISES(vec4, _4d, p)

vec4 intrinsic_flow_curl(const vec4 p) { return p; }

// Along the simplex noise's contours.
vec2 spindrift_curl(const vec2 p) { return intrinsic_simplex_2d(vec4(p, 0.0, 0.0)).zy * vec2(0.357, -0.357); }
vec3 spindrift_curl(const vec3 p) { return intrinsic_flow_curl(vec4(clamp(p, -1e6, 1e6), 0.0)).xyz; }

// Each whole w has a flow of its own, which turns into the next without losing speed.
vec3 spindrift_curl(const vec4 p) {
  const vec3 apart = vec3(17.3, -41.9, 29.1);
  float whole = mod(floor(p.w), 256.0), angle = smoothstep(0.0, 1.0, fract(p.w)) * 1.5707964;
  return spindrift_curl(p.xyz + apart * whole) * cos(angle) +
         spindrift_curl(p.xyz + apart * mod(whole + 1.0, 256.0)) * sin(angle);
}

// C's name for it.
#define ATAN2(Type) Type spindrift_atan2(const Type y, const Type x) { return atan(y, x); }
ATAN2(float) ATAN2(vec2) ATAN2(vec3) ATAN2(vec4)

// Packing, which no two targets have alike

uint spindrift_half_of(const float x) {
  uint bits = floatBitsToUint(x), size = bits & 0x7FFFFFFFu;
  uint rounded = min((size - 0x38000000u + 0xFFFu + (size >> 13 & 1u)) >> 13, 0x7C00u);
  if (size < 0x38800000u) rounded = uint(roundEven(abs(x) * 16777216.0));
  return (size > 0x7F800000u ? 0x7E00u : rounded | (bits >> 16 & 0x8000u));
}

float spindrift_float_of(const uint bits) {
  uint size = bits & 0x7FFFu;
  float value = size < 0x400u ? float(size) / 16777216.0
                              : uintBitsToFloat((size << 13) + (size < 0x7C00u ? 0x38000000u : 0x70000000u));
  return (bits & 0x8000u) != 0u ? -value : value;
}

uint spindrift_joined_bits(const uvec2 parts) { return (parts.x & 0xFFFFu) | parts.y << 16; }
uint spindrift_joined_bits(const uvec4 parts) { return spindrift_joined_bits(parts.xz & 255u | (parts.yw & 255u) << 8); }

uint spindrift_packHalf2x16(const vec2 v) { return spindrift_joined_bits(uvec2(spindrift_half_of(v.x), spindrift_half_of(v.y))); }
uint spindrift_packUnorm2x16(const vec2 v) { return spindrift_joined_bits(uvec2(round(clamp(v, 0.0, 1.0) * 65535.0))); }
uint spindrift_packSnorm2x16(const vec2 v) { return spindrift_joined_bits(uvec2(round(clamp(v, -1.0, 1.0) * 32767.0))); }
uint spindrift_packUnorm4x8(const vec4 v) { return spindrift_joined_bits(uvec4(round(clamp(v, 0.0, 1.0) * 255.0))); }
uint spindrift_packSnorm4x8(const vec4 v) { return spindrift_joined_bits(uvec4(round(clamp(v, -1.0, 1.0) * 127.0))); }

vec2 spindrift_unpackHalf2x16(const uint p) { return vec2(spindrift_float_of(p), spindrift_float_of(p >> 16)); }
vec2 spindrift_unpackUnorm2x16(const uint p) { return vec2(p & 0xFFFFu, p >> 16) / 65535.0; }
vec2 spindrift_unpackSnorm2x16(const uint p) { return max(vec2(ivec2(p << 16, p) >> 16) / 32767.0, -1.0); }
vec4 spindrift_unpackUnorm4x8(const uint p) { return vec4(uvec4(p) >> uvec4(0, 8, 16, 24) & 255u) / 255.0; }
vec4 spindrift_unpackSnorm4x8(const uint p) { return max(vec4(ivec4(uvec4(p) << uvec4(24, 16, 8, 0)) >> 24) / 127.0, -1.0); }

// For shaders/user/swarm.glsl

uint spindrift_own_word(const float number, const int word) {
  return intrinsic_word(1, uint(int(number) + word * spindrift_iCount));
}

void spindrift_keep(const vec4 place, const vec3 velocity) {
  spindrift_give(place);
  intrinsic_output(4, floatBitsToUint(velocity.x));
  intrinsic_output(5, floatBitsToUint(velocity.y));
  intrinsic_output(6, floatBitsToUint(velocity.z));
}

#undef SAMPLER
#undef AT_ANY_LEVEL
#undef NOISES
#undef ATAN2
