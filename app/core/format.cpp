#include "core/format.h"

#include <array>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <iterator>
#include <system_error>

#include "core/error.h"

namespace spindrift {
namespace {

// An output iterator that drops what does not fit.
struct Truncating {
  using difference_type = std::ptrdiff_t;

  const Truncating& operator*() const { return *this; }
  Truncating& operator++() { return *this; }
  Truncating operator++(int) { return *this; }
  void operator=(char character) const {  // NOLINT(misc-unconventional-assign-operator)
    if (room->empty()) return;
    room->front() = character;
    *room = room->subspan(1);
  }

  std::span<char>* room;
};

}  // namespace

void vappend(std::string& text, std::string_view format, std::format_args args) {
  std::vformat_to(std::back_inserter(text), format, args);
}

void vprint(std::FILE* stream, std::string_view format, std::format_args args) {
  std::string text;
  vappend(text, format, args);
  if (std::fwrite(text.data(), 1, text.size(), stream) != text.size()) {
    throw Error("cannot print: {}", std::generic_category().message(errno));
  }
}

void vformat_into(std::span<char> text, std::string_view format, std::format_args args) {
  std::vformat_to(Truncating{&text}, format, args);
}

std::string decimal(double number) {
  const bool plain = number == 0 || (std::abs(number) >= 1e-4 && std::abs(number) < 1e16);
  std::array<char, 32> text{};
  const auto form = plain ? std::chars_format::fixed : std::chars_format::scientific;
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number, form).ptr};
}

}  // namespace spindrift
