// Takes displacements into a rotated noise's own axes, or with GRADIENT its gradients out of them.
#pragma once

GROUP_OF(64)
ALSO_ALONE
SWITCH(GRADIENT)

STRUCT(RotateArgs) {
  uint width, height;
  uint has_y;
  float cosine, sine;
};

KERNEL(RotateArgs, MAY_READ(float, dx) MAY_READ(float, dy) MAY_WRITE(float, along)
                       MAY_WRITE(float, across) MAY_WRITE(float4, gradients)) {
  CLAIM(item);
  const uint index = (item.z * args.height + item.y) * args.width + item.x;
  if (GRADIENT) {
    const Float4 own = load(gradients, index);
    store(gradients, index,
          vec4(fma(own.x, args.cosine, own.y * -args.sine),
               fma(own.x, args.sine, own.y * args.cosine), own.z, own.w));
  } else {
    const Float x = load(dx, index);
    Float y = 0.0f;
    if (args.has_y != 0u) y = load(dy, index);
    store(along, index, fma(x, args.cosine, y * args.sine));
    store(across, index, fma(x, -args.sine, y * args.cosine));
  }
}
