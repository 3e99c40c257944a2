// Makes an integer divisor of zero count as one, where a CPU would trap.
//
// The operands' ends are not known, so operators of the same precedence find them: `a / b` becomes
// `a / Guard() / b`, and `a /= b` becomes `a /= Guard() = b`.
#pragma once

#define DIVIDEND / Guard()
#define DIVISOR Guard() =

struct Guard {
  template <class Number>
  constexpr Number operator=(Number divisor) const {
    return divisor;
  }
  constexpr int operator=(int divisor) const { return divisor == 0 ? 1 : divisor; }
  constexpr uint operator=(uint divisor) const { return divisor == 0 ? 1 : divisor; }
};

template <class Number>
struct Dividend {
  Number value;
  template <class Other>
  constexpr auto operator/(Other divisor) const -> decltype(value / divisor) {
    return value / (DIVISOR divisor);
  }
  template <class Other>
  constexpr auto operator%(Other divisor) const -> decltype(value % divisor) {
    return value % (DIVISOR divisor);
  }
};

template <class Number>
constexpr Dividend<Number> operator/(Number value, Guard) {
  return {value};
}
