// A user's vectors and functions, for GLSL, whose they are.
#pragma once

#define Vec2 vec2
#define Vec3 vec3
#define Vec4 vec4
#define CONSTANT const
#define MAKE(Type) Type

#define atan2 atan
