// Finds the nearest sphere at each pixel. A first pass keeps the least depth, and a second names
// the sphere that gave it.
//
// The images hold positive floats, whose bits are in the same order as their values.

layout(local_size_x = 64) in;
layout(std430, binding = 0) readonly buffer Vertices { vec4 vertices[]; };
layout(binding = 0, r32ui) uniform uimage2D depths;
layout(binding = 1, r32ui) uniform uimage2D numbers;
uniform mat4 to_clip;
uniform vec3 origin, inward;  // Depth, from 0 to 1, is measured from the one along the other.
uniform float radius, pixels_a_unit;
uniform int first, end;  // The spheres of this dispatch.
uniform int team_bits;   // A square of invocations, 2^team_bits on a side, shares each sphere.
uniform bool naming;

void main() {
  int id = int(gl_GlobalInvocationID.x), side = 1 << team_bits;
  int sphere = first + (id >> 2 * team_bits);
  if (sphere >= end) return;
  vec3 position = vertices[sphere].xyz;
  float depth = dot(position - origin, inward), bulge = radius * length(inward);
  if (depth <= bulge) return;

  vec4 clip = to_clip * vec4(position, 1.0);
  vec2 size = vec2(imageSize(depths));
  vec2 centre = (0.5 + 0.5 * clip.xy / clip.w) * size - 0.5;
  float reach = radius * pixels_a_unit / clip.w;
  ivec2 from = ivec2(clamp(ceil(centre - reach), vec2(0.0), size));
  ivec2 to = ivec2(clamp(floor(centre + reach) + 1.0, vec2(0.0), size));
  from += ivec2(id, id >> team_bits) & (side - 1);

  for (int y = from.y; y < to.y; y += side) {
    for (int x = from.x; x < to.x; x += side) {
      ivec2 pixel = ivec2(x, y);
      vec2 across = (vec2(pixel) - centre) / reach;
      float height_squared = 1.0 - dot(across, across);
      if (height_squared < 0.0) continue;
      // Most are hidden, and looking is quicker than an atomic operation.
      uint own = floatBitsToUint(depth - bulge * sqrt(height_squared));
      uint nearest = imageLoad(depths, pixel).r;
      if (own < nearest) imageAtomicMin(depths, pixel, own);
      if (naming && own == nearest)
        imageAtomicMax(numbers, pixel, floatBitsToUint(float(sphere + 1)));
    }
  }
}
