// Reads the numbers of a binary file in order, in either byte order.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <fstream>

#include "core/files.h"

namespace spindrift {

// A number's bytes in that order, or back.
template <std::size_t size>
std::array<char, size> in_order(std::array<char, size> bytes, std::endian order) {
  if (order != std::endian::native) std::ranges::reverse(bytes);
  return bytes;
}

// Everything that it throws is an InputError that names the file.
class BinaryFile {
 public:
  explicit BinaryFile(const Path& path);

  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] std::uint64_t left() const { return left_; }
  // It starts as little-endian.
  void set_order(std::endian order) { order_ = order; }

  template <class Number>
  Number next() {
    std::array<char, sizeof(Number)> bytes{};
    read(bytes);
    return std::bit_cast<Number>(in_order(bytes, order_));
  }
  std::string text(std::size_t length);
  void skip(std::size_t bytes) { text(bytes); }

  [[noreturn]] void fail(std::string_view cause) const;

 private:
  void read(std::span<char> to);

  Path path_;
  std::ifstream file_;
  std::uint64_t size_ = 0, left_ = 0;
  std::endian order_ = std::endian::little;
};

}  // namespace spindrift
