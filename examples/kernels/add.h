// For spindrift_apply: one array plus a multiple of another.

PARAM(float, factor, 1.0f, -100.0f, 100.0f)

float apply(float a, float b) { return a + factor * b; }
