// Splits a user's kernel into the words and signs of C.
#pragma once

#include <string>
#include <vector>

namespace spindrift {

struct Token {
  enum class Kind { word, number, sign, end };

  Kind kind;
  std::string text;
  int line;
  std::string before;    // The white space before it, with comments and line ends made plain.
  std::string remark{};  // The comment that ends its line, if it is the line's last token.
  bool in_directive = false;
  bool starts_line = false;
  std::size_t closed_at = 0;  // For an opening bracket, its partner's index, if it has one.

  bool operator==(std::string_view other) const { return text == other; }
  // `words` has spaces between them.
  [[nodiscard]] bool is_among(std::string_view words) const;
};

bool is_in_word(char c);

// The last one is of the kind `end`. Throws InputError for what no kernel may hold.
std::vector<Token> tokens_of(std::string_view text, std::string_view path);

// Throws InputError, in the form that compilers use and editors understand.
[[noreturn]] void fail_at(std::string_view path, int line, std::string_view cause);

}  // namespace spindrift
