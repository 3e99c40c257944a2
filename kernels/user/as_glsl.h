// A user's vectors and functions, for GLSL, whose they are.
#pragma once

// Opens each of the user's functions.
#define DEFINED_BY_USER
#define CONSTANT const

#define Vec2 vec2
#define Vec3 vec3
#define Vec4 vec4
// MAKE(Vec2)(x, y) is a vector, and BUILD(Ray) from, to BUILT is a struct.
#define MAKE(Type) Type
#define BUILD(Type) Type(
#define BUILT )
// Follows an argument that must be converted if it is an integer.
#define AS_REAL
// `a DIVIDEND / b` and `a /= DIVISOR b` survive an integer zero, as they always do on a GPU.
#define DIVIDEND
#define DIVISOR
// v.SWIZZLE(zy, (2, 1)) is v.zy, and ASSIGNED is the same on the left of an assignment.
#define SWIZZLE(letters, indices) letters
#define ASSIGNED SWIZZLE

#define atan2 atan
#define round roundEven
