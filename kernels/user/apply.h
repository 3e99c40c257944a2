// Calls a user's `apply` for each element of one to four arrays. VARIANT is how many.
#pragma once

#if VARIANT == 1
#define EACH_ARRAY(of) of(a)
#elif VARIANT == 2
#define EACH_ARRAY(of) of(a), of(b)
#elif VARIANT == 3
#define EACH_ARRAY(of) of(a), of(b), of(c)
#else
#define EACH_ARRAY(of) of(a), of(b), of(c), of(d)
#endif
#define AS_PARAMETER(array) float array
#define AS_ELEMENT(array) load(array##_array, item.x)

DEFINED_BY_USER float user_apply(Knobs knobs, EACH_ARRAY(AS_PARAMETER));

KERNEL(ApplyArgs, WRITES(0, float, results) READS(1, float, a_array) READS(2, float, b_array)
                      READS(3, float, c_array) READS(4, float, d_array)) {
  CLAIM(item);
  store(results, item.x, user_apply(args.knobs, EACH_ARRAY(AS_ELEMENT)));
}
