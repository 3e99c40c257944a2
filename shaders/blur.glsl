// The mean of four filtered samples on a square, which covers up to 4x4 texels.

vec3 blurred(sampler2D image, vec2 at, float texels) {
  vec2 reach = texels / vec2(textureSize(image, 0));
  return 0.25 * (textureLod(image, at + reach, 0.0).rgb + textureLod(image, at - reach, 0.0).rgb +
                 textureLod(image, at + vec2(reach.x, -reach.y), 0.0).rgb +
                 textureLod(image, at - vec2(reach.x, -reach.y), 0.0).rgb);
}
