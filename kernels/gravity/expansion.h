// The field of far nodes across a group, as a Taylor series of the third order about its centre.
//
// Offsets within the group are in units of its radius, which keeps every term in a float's range.
#pragma once

#include "gravity/tree.h"

STRUCT(Expansion) {
  Pull at_centre;
  Symmetric tide;
  // Sums over the nodes' directions n: of n, of n times each component's square, and of their
  // product.
  Float3 lean, xx, yy, zz;
  Float mixed;
};

FUNCTION Expansion no_expansion() {
  Expansion sum;
  sum.at_centre = no_pull();
  sum.tide = point_shape().spread;
  sum.lean = vec3(0.0f, 0.0f, 0.0f);
  sum.xx = sum.lean;
  sum.yy = sum.lean;
  sum.zz = sum.lean;
  sum.mixed = 0.0f;
  return sum;
}

// Adds a node's monopole and quadrupole. `inverse` is one over its softened distance, and zero adds
// nothing.
FUNCTION Expansion expanded(Expansion sum, Float3 apart, Float inverse, Float mass,
                            Symmetric spread, Float radius) {
  const Float3 n = apart * inverse;
  sum.at_centre = pulled_by_node(sum.at_centre, n, inverse, mass, spread);

  const Float second = mass * inverse * inverse * (radius * inverse);
  sum.tide = add_outer(sum.tide, n, second * 3.0f);
  sum.tide.diagonal = sum.tide.diagonal - vec3(second, second, second);

  const Float3 third = n * (second * (radius * inverse));
  sum.lean = sum.lean + third;
  sum.xx = add_scaled(sum.xx, third, n.x * n.x);
  sum.yy = add_scaled(sum.yy, third, n.y * n.y);
  sum.zz = add_scaled(sum.zz, third, n.z * n.z);
  sum.mixed = fma(n.x * n.y, third.z, sum.mixed);
  return sum;
}

FUNCTION Pull pull_at(Expansion sum, Float3 offset, Float radius) {
  const Float3 first = times(sum.tide, offset);
  Float3 second = sum.xx * (offset.x * offset.x);
  second = add_scaled(second, sum.yy, offset.y * offset.y);
  second = add_scaled(second, sum.zz, offset.z * offset.z);
  second = add_scaled(second, vec3(sum.xx.y, sum.yy.x, sum.mixed), offset.x * offset.y * 2.0f);
  second = add_scaled(second, vec3(sum.xx.z, sum.mixed, sum.zz.x), offset.x * offset.z * 2.0f);
  second = add_scaled(second, vec3(sum.mixed, sum.yy.z, sum.zz.y), offset.y * offset.z * 2.0f);
  second = add_scaled(second * 7.5f, sum.lean, dot3(offset, offset) * -1.5f);
  second = add_scaled(second, offset, dot3(sum.lean, offset) * -3.0f);

  Pull pull = sum.at_centre;
  const Float3 mean = add_scaled(add_scaled(pull.acceleration, first, 0.5f), second, 0.33333333f);
  pull.depth = fma(dot3(mean, offset), radius, pull.depth);
  pull.acceleration = pull.acceleration + first + second;
  return pull;
}

// It is kept as EXPANSION_RECORDS records, with the centre and the radius first.
FUNCTION void to_records(Expansion sum, INOUT Float4 records[EXPANSION_RECORDS]) {
  records[1] = joined(sum.at_centre.acceleration, sum.at_centre.depth);
  records[2] = joined(sum.tide.diagonal, sum.mixed);
  records[3] = joined(sum.tide.across, sum.lean.x);
  records[4] = joined(sum.xx, sum.lean.y);
  records[5] = joined(sum.yy, sum.lean.z);
  records[6] = joined(sum.zz, 0.0f);
}

FUNCTION Expansion from_records(const Float4 records[EXPANSION_RECORDS]) {
  Expansion sum;
  sum.at_centre.acceleration = xyz(records[1]);
  sum.at_centre.depth = records[1].w;
  sum.tide.diagonal = xyz(records[2]);
  sum.tide.across = xyz(records[3]);
  sum.lean = vec3(records[3].w, records[4].w, records[5].w);
  sum.xx = xyz(records[4]);
  sum.yy = xyz(records[5]);
  sum.zz = xyz(records[6]);
  sum.mixed = records[2].w;
  return sum;
}

FUNCTION Expansion kept_unless(Bool dropped, Expansion sum) {
  Float4 records[EXPANSION_RECORDS];
  to_records(sum, records);
  const Float kept = select(dropped, 0.0f, 1.0f);
  REPEAT(i, 1, EXPANSION_RECORDS) records[i] = joined(xyz(records[i]) * kept, records[i].w * kept);
  return from_records(records);
}
