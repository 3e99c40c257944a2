// One pass of solving along rivers by pointer jumping. A cell's value stands for
// max(value, term + downstream), or with LINEAR for value + term * downstream.
#pragma once

GROUP_OF(128)
SWITCH(LINEAR)

#include "erosion/cells.h"

KERNEL(RoutingArgs,
       READS(uint, links) READS(uint, values) READS(uint, terms) WRITES(uint, next_links)
           WRITES(float, next_values) WRITES(float, next_terms)) {
  CLAIM(item);
  const uint cell = item.y * args.ground.side + item.x;
  Uint link = load(links, cell);
  Float value = as_float(load(values, cell));
  const Bool flows = link != args.ground.outside;
  if (any_lane(flows)) {
    const Float term = as_float(load(terms, cell));
    const Uint lower = select(flows, link, 0u);
    const Float lower_value = as_float(gather(values, lower));
    const Float lower_term = as_float(gather(terms, lower));
    value = select(flows, LINEAR ? fma(term, lower_value, value) : max(value, term + lower_value),
                   value);
    link = select(flows, gather(links, lower), link);
    // A weight too small to matter becomes zero before it is subnormal, which devices treat
    // differently.
    const Float product = term * lower_term;
    store(next_terms, cell, LINEAR ? select(product > 1e-12f, product, 0.0f) : term + lower_term);
  }
  store(next_links, cell, link);
  store(next_values, cell, value);
}
