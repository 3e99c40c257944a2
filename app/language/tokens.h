// A user's code as words and signs, once glslang has removed its comments and macros.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace spindrift::language {

struct Token {
  std::string text;  // A word, a number or one sign.
  int line = 0;
  bool follows_space = false;

  bool operator==(std::string_view other) const { return text == other; }
  [[nodiscard]] bool is_word() const;
  // `words` has spaces between them.
  [[nodiscard]] bool is_among(std::string_view words) const;
  // How much deeper in brackets it leaves the code.
  [[nodiscard]] int nesting() const;
};
using Tokens = std::vector<Token>;

// Of the word, number or sign that a text starts with.
std::size_t token_length(std::string_view rest);

// An empty token comes first, and two come last, so that every other has neighbours. Throws Mistake
// for code that is so long or so nested that compilers would run out of stack.
Tokens tokens_of(std::string_view text);
std::string text_of(std::span<const Token> tokens);

// What stands between the commas of the bracket at `open`, and the index of its partner.
struct Bracket {
  std::vector<std::span<const Token>> parts;
  std::size_t close;
};
Bracket bracket_at(const Tokens& tokens, std::size_t open);

}  // namespace spindrift::language
