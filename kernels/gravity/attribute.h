// Packs one attribute of the bodies that `places` lists.
#pragma once

GROUP_OF(256)

#include "common/math.h"

STRUCT(BodyAttributeArgs) {
  Triple offset;  // w is the scale, which comes first.
  uint first_place, first_out;
  uint components;  // 3 for a record's x, y and z, or 1 for its w.
  float kick;       // How much of its acceleration a velocity still lacks.
};

KERNEL(BodyAttributeArgs, READS(uint, places) READS(float4, records) READS(float4, accelerations)
                              WRITES(float, array)) {
  CLAIM(item);
  const Uint place = load(places, args.first_place + item.x);
  const Float4 record = gather(records, place);
  if (args.components == 1u) {
    store(array, args.first_out + item.x, record.w * args.offset.w);
    return;
  }
  Float3 value = xyz(record);
  if (args.kick != 0.0f) value = add_scaled(value, xyz(gather(accelerations, place)), args.kick);
  value = add_scaled(vector_of(args.offset), value, args.offset.w);
  const Uint out_at = (each_item(item) + args.first_out) * 3u;
  scatter(array, out_at, value.x);
  scatter(array, out_at + 1u, value.y);
  scatter(array, out_at + 2u, value.z);
}
