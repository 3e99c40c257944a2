// What every pass over a whole image starts with.

layout(local_size_x = 32, local_size_y = 8) in;

#define TEXEL ivec2(gl_GlobalInvocationID.xy)
#define RETURN_IF_OUTSIDE(image) \
  if (any(greaterThanEqual(TEXEL, imageSize(image)))) return
#define CENTRE_IN(image) ((vec2(TEXEL) + 0.5) / vec2(imageSize(image)))

float least(vec3 v) { return min(v.x, min(v.y, v.z)); }
float most(vec3 v) { return max(v.x, max(v.y, v.z)); }

// From 0 to 1, and evenly spread over any few neighbouring texels.
float dither() { return fract(dot(vec2(TEXEL), vec2(0.7548777, 0.5698403))); }

// Rolls any amount of light off towards white. As on film, a strong colour spills into the others.
vec3 filmic(vec3 light) {
  float peak = most(light);
  light += 0.06 * peak * peak / (peak + 2.0);
  vec3 exposed = light * (1.0 + 0.5 * light);
  return exposed / (1.0 + exposed);
}

// Linear light as the picture stores it: sRGB, dithered so that dark gradients show no bands.
vec4 to_picture(vec3 light) {
  light = clamp(light, 0.0, 1.0);
  // Within half a step of 8 bits of the standard's power of 1 / 2.4, and far cheaper in software.
  vec3 root2 = sqrt(light), root4 = sqrt(root2), root8 = sqrt(root4);
  vec3 curve =
      0.662002687 * root2 + 0.684122060 * root4 - 0.323583601 * root8 - 0.0225411470 * light;
  vec3 encoded = mix(curve, 12.92 * light, lessThan(light, vec3(0.0031308)));
  return vec4(encoded + (dither() - 0.5) / 255.0, 1.0);
}
