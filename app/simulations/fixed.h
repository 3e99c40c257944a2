// Lattice coordinates in fixed point: 32 bits of cell, which wrap, and 64 bits of fraction.
#pragma once

#include <cmath>
#include <cstdint>

namespace spindrift {

class Fixed {
 public:
  Fixed() = default;
  explicit Fixed(double value)
      : bits_(static_cast<Bits>(static_cast<Signed>(std::fmod(value, 0x1p32) * 0x1p64))) {}

  // Rounded up, so that `count` steps of it reach `whole` and do not stop just short.
  static Fixed ratio(std::uint64_t whole, std::uint32_t count) {
    Fixed step;
    step.bits_ = ((Bits{whole} << 64) + count - 1) / count;
    return step;
  }

  friend Fixed operator+(Fixed a, Fixed b) {
    a.bits_ += b.bits_;
    return a;
  }
  friend Fixed operator*(Fixed a, std::int64_t count) {
    a.bits_ *= static_cast<Bits>(count);
    return a;
  }

  [[nodiscard]] std::uint32_t cell() const { return static_cast<std::uint32_t>(bits_ >> 64); }
  [[nodiscard]] std::uint32_t high() const { return static_cast<std::uint32_t>(bits_ >> 32); }
  [[nodiscard]] std::uint32_t low() const { return static_cast<std::uint32_t>(bits_); }

 private:
  using Bits = __uint128_t;
  using Signed = __int128_t;
  Bits bits_ = 0;
};

}  // namespace spindrift
