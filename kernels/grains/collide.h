// Sums the forces on each grain, and moves it one step.
//
// A position's w is its shade, and a velocity's is the grain's number. Forces between grains are
// summed as integers, so the order in which the sort left them changes nothing.
#pragma once

GROUP_OF(128)

#include "grains/args.h"
#include "neighbours/cells.h"
#include "particles/curl.h"

// On a sphere, from another that lies `apart` from it and moves at `closing` relative to it.
// Swapping the two negates it exactly.
FUNCTION Float3 contact_force(Float3 apart, Float3 closing, float reach, Contact contact) {
  const Float squared = dot3(apart, apart);
  const Float inverse = inverse_square_root(max(squared, 1e-20f));
  const Float3 normal = apart * inverse;
  const Float3 sliding = add_scaled(closing, normal, -dot3(closing, normal));
  Float3 force = normal * (fma(squared, inverse, -reach) * contact.spring);
  force = add_scaled(force, closing, contact.damping);
  force = add_scaled(force, sliding, contact.shear);
  return add_scaled(force, apart, contact.attraction);
}

FUNCTION Bool is_within(Float3 apart, Float reach) { return dot3(apart, apart) < reach * reach; }

// Where a grain goes when it is in too dense a crush to feel the others.
FUNCTION Float3 own_direction(Float number) {
  const Uint hash = scramble(as_uint(number));
  return vec3(signed_draw(hash, 0), signed_draw(hash, 1), signed_draw(hash, 2)) * UNIT_DRAW;
}

// The velocity along one axis, once the grain has tried to move to `coordinate`.
FUNCTION Float off_walls(Float velocity, Float coordinate, float wall, float bounce) {
  return select(abs(coordinate) > wall && coordinate * velocity > 0.0f, velocity * -bounce,
                velocity);
}

KERNEL(GrainArgs, READS(float4, positions) READS(float4, velocities) READS(uint, cells)
                      WRITES(float4, next_positions) WRITES(float4, next_velocities)) {
  CLAIM(item);
  const Float4 position = load(positions, item.x);
  const Float4 moving = load(velocities, item.x);
  const Float3 at = xyz(position);
  const Uint corner = corner_around(at, args.grid);

  Uint x = 0u;
  Uint y = 0u;
  Uint z = 0u;
  Uint own_run = 0u;
  NO_UNROLL
  for (uint row = 0u; row < NEIGHBOUR_RUNS; ++row) {
    const Run run = run_at(PASS(cells), corner, row, args.grid);
    const Uint length = run.end - run.start;
    const Uint end = run.start + select(length > LONGEST_RUN, 0u, length);
    if (row == OWN_RUN) own_run = length;
    for (Uint next = run.start; any_lane(next < end); next = next + 1u) {
      const Uint other = select(next < end, next, 0u);
      const Float3 apart = xyz(gather(positions, other)) - at;
      const Bool touches = next < end && is_within(apart, args.diameter);
      if (any_lane(touches)) {
        const Float3 closing = xyz(gather(velocities, other)) - xyz(moving);
        const Float3 force = contact_force(apart, closing, args.diameter, args.contact) *
                             select(touches, args.to_fixed, 0.0f);
        x = x + as_uint(to_int(force.x));
        y = y + as_uint(to_int(force.y));
        z = z + as_uint(to_int(force.z));
      }
    }
  }

  const Float3 sum = vec3(to_float(as_int(x)), to_float(as_int(y)), to_float(as_int(z)));
  Float3 velocity = add_scaled(xyz(moving), sum, args.from_fixed);
  const Bool crushed = own_run > LONGEST_RUN;
  if (SELDOM(any_lane(crushed))) {
    const Float push = select(crushed, args.contact.spring * args.diameter, 0.0f);
    velocity = add_scaled(velocity, own_direction(moving.w), push);
  }
  if (args.ball.w > 0.0f) {
    Contact hard = args.contact;
    hard.attraction = 0.0f;
    const Float3 apart = vector_of(args.ball) - at;
    const Float3 closing = vector_of(args.ball_velocity) - xyz(moving);
    velocity = add_scaled(velocity, contact_force(apart, closing, args.ball.w, hard),
                          select(is_within(apart, args.ball.w), 1.0f, 0.0f));
  }
  if (args.stir.amplitude != 0.0f) {
    velocity = add_curl(velocity, skewed_position(at), args.stir, args.phase);
  }
  velocity.y = velocity.y - args.gravity;
  velocity = limited3(velocity * args.kept, args.top_speed);
  const Float3 to = at + velocity;
  store(next_positions, item.x, joined(limited3(to, args.wall), position.w));
  store(next_velocities, item.x,
        vec4(off_walls(velocity.x, to.x, args.wall, args.bounce),
             off_walls(velocity.y, to.y, args.wall, args.bounce),
             off_walls(velocity.z, to.z, args.wall, args.bounce), moving.w));
}
