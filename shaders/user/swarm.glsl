// Follows a swarm's own code, and what app/language/swarm_entry.cpp makes of its structs.
// kernels/user/particle.h is the other half.

#if defined(STARTS)
void main() {
  Particle self = start(int(intrinsic_input(8)));
  STORE
}
#elif !defined(SUM)
void main() {
  Particle self = spindrift_load(spindrift_first_four, spindrift_next_four);
  update(self);
  STORE
}
#else
// Sums are kept as integers, so that the neighbours' order cannot matter: whole 256ths, and 16,384ths
// of those. Adding a large number rounds a float, and leaves the whole number in its low bits.
ivec2 spindrift_fixed(const float term) {
  const float rounder = 12582912.0;
  float held = term == term ? clamp(term, -16383.0, 16383.0) : 0.0;
  float coarse = fma(held, 256.0, rounder);
  float fine = fma(fma(held, 256.0, rounder - coarse), 16384.0, rounder);
  return floatBitsToInt(vec2(coarse, fine)) - floatBitsToInt(rounder);
}

#define START_SUM(total, term) ivec2 total = ivec2(0);
#define ADD_TERM(total, term) total += spindrift_fixed(term);
#define READ_SUM(total, term) term = (float(total.x) + float(total.y) / 16384.0) / 256.0;

void main() {
  Particle self = spindrift_load(spindrift_first_four, spindrift_next_four);
  EACH_TERM(START_SUM)
  // The 27 cells around it are nine runs of the sorted particles. These lead from one to the next.
  uvec2 spindrift_strides = uvec2(intrinsic_given(8).xy);
  for (uint spindrift_run = 0u; spindrift_run < 9u; ++spindrift_run) {
    uint cell = intrinsic_input(9) + spindrift_run / 3u * spindrift_strides.y + spindrift_run % 3u * spindrift_strides.x;
    for (uint next = intrinsic_word(0, cell), end = intrinsic_word(0, cell + 3u); next < end; ++next) {
      vec4 place = intrinsic_source(0, int(next));
      vec3 apart = place.xyz - self.position;
      if (dot(apart, apart) < spindrift_iRadius * spindrift_iRadius && next != intrinsic_input(8)) {
        SUM sum = meet(self, spindrift_load(place, intrinsic_source(1, int(next))));
        EACH_TERM(ADD_TERM)
      }
    }
  }
  SUM sum;
  EACH_TERM(READ_SUM)
  update(self, sum);
  STORE
}
#endif
