// GLSL's vectors, with their arithmetic and swizzles, for the targets that are C++.
#pragma once

template <int size>
struct VecN;
using Vec2 = VecN<2>;
using Vec3 = VecN<3>;
using Vec4 = VecN<4>;

// Some places of a vector, on the left of an assignment.
template <int size, int... places>
struct Places {
  using Part = VecN<sizeof...(places)>;
  VecN<size>& whole;

  METHOD Part operator=(Part part) const {
    int next = 0;
    ((whole[places] = part[next++]), ...);
    return part;
  }
  METHOD Part operator+=(Part part) const { return *this = Part(whole[places]...) + part; }
  METHOD Part operator-=(Part part) const { return *this = Part(whole[places]...) - part; }
  METHOD Part operator*=(Part part) const { return *this = Part(whole[places]...) * part; }
  METHOD Part operator/=(Part part) const { return *this = Part(whole[places]...) / part; }
};

// A swizzle that does not match, unlike one that asserts, is reported at the user's line.
template <int size, int... places>
using Within = char[((places < size) && ...) ? 1 : -1];

#define LISTED(...) __VA_ARGS__
#define SWIZZLE(letters, indices) swizzle<LISTED indices>()
#define ASSIGNED(letters, indices) assigned<LISTED indices>()

// A swizzle is const, so that an assignment which a macro hides is an error and is never lost.
#define HAS_PLACES(size, place_i)                                    \
  METHOD constexpr float& operator[](int i) { return place_i; }      \
  METHOD constexpr float operator[](int i) const { return place_i; } \
  template <int... places, class = Within<size, places...>>          \
  METHOD constexpr const VecN<sizeof...(places)> swizzle() const {   \
    return {(*this)[places]...};                                     \
  }                                                                  \
  template <int... places, class = Within<size, places...>>          \
  METHOD Places<size, places...> assigned() {                        \
    return {*this};                                                  \
  }

// A single number stands for a vector with it in every place.
template <>
struct VecN<2> {
  float x, y;
  VecN() = default;
  METHOD constexpr VecN(float all) : x(all), y(all) {}
  METHOD constexpr VecN(float a, float b) : x(a), y(b) {}
  HAS_PLACES(2, i == 0 ? x : y)
};

template <>
struct VecN<3> {
  float x, y, z;
  VecN() = default;
  METHOD constexpr VecN(float all) : x(all), y(all), z(all) {}
  METHOD constexpr VecN(float a, float b, float c) : x(a), y(b), z(c) {}
  METHOD constexpr VecN(Vec2 a, float b) : VecN(a.x, a.y, b) {}
  METHOD constexpr VecN(float a, Vec2 b) : VecN(a, b.x, b.y) {}
  HAS_PLACES(3, i == 0 ? x : i == 1 ? y : z)
};

template <>
struct VecN<4> {
  float x, y, z, w;
  VecN() = default;
  METHOD constexpr VecN(float all) : x(all), y(all), z(all), w(all) {}
  METHOD constexpr VecN(float a, float b, float c, float d) : x(a), y(b), z(c), w(d) {}
  METHOD constexpr VecN(Vec2 a, float b, float c) : VecN(a.x, a.y, b, c) {}
  METHOD constexpr VecN(float a, Vec2 b, float c) : VecN(a, b.x, b.y, c) {}
  METHOD constexpr VecN(float a, float b, Vec2 c) : VecN(a, b, c.x, c.y) {}
  METHOD constexpr VecN(Vec2 a, Vec2 b) : VecN(a.x, a.y, b.x, b.y) {}
  METHOD constexpr VecN(Vec3 a, float b) : VecN(a.x, a.y, a.z, b) {}
  METHOD constexpr VecN(float a, Vec3 b) : VecN(a, b.x, b.y, b.z) {}
  HAS_PLACES(4, i == 0 ? x : i == 1 ? y : i == 2 ? z : w)
};

// Defines a function of vectors as that of each place.
#define EACH_PLACE_1(OPENING, name, of)                             \
  OPENING Vec2 name(Vec2 a) { return {of(a.x), of(a.y)}; }          \
  OPENING Vec3 name(Vec3 a) { return {of(a.x), of(a.y), of(a.z)}; } \
  OPENING Vec4 name(Vec4 a) { return {of(a.x), of(a.y), of(a.z), of(a.w)}; }
#define EACH_PLACE_2(OPENING, name, of)                                                    \
  OPENING Vec2 name(Vec2 a, Vec2 b) { return {of(a.x, b.x), of(a.y, b.y)}; }               \
  OPENING Vec3 name(Vec3 a, Vec3 b) { return {of(a.x, b.x), of(a.y, b.y), of(a.z, b.z)}; } \
  OPENING Vec4 name(Vec4 a, Vec4 b) {                                                      \
    return {of(a.x, b.x), of(a.y, b.y), of(a.z, b.z), of(a.w, b.w)};                       \
  }

// These may be used in a constant.
#define OPERATOR(sign, name)                                           \
  FUNCTION constexpr float name(float a, float b) { return a sign b; } \
  EACH_PLACE_2(FUNCTION constexpr, operator sign, name)                \
  template <int size, class Other>                                     \
  FUNCTION VecN<size>& operator sign## = (VecN<size> & a, Other b) {   \
    return a = a sign b;                                               \
  }

// clang-format off
OPERATOR(+, plus) OPERATOR(-, minus) OPERATOR(*, times) OPERATOR(/, over)
EACH_PLACE_1(FUNCTION constexpr, operator-, -) EACH_PLACE_1(FUNCTION constexpr, operator+, +)
    // clang-format on
