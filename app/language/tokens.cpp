#include "language/tokens.h"

#include <algorithm>

#include "language/mistakes.h"

namespace spindrift::language {
namespace {

constexpr std::size_t most_tokens = 1 << 19;
// Compilers recurse at each bracket, each operator of an expression and each `else`.
constexpr int deepest_brackets = 64, longest_chain = 1000;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z'); }

void require_shallow(const Tokens& tokens) {
  std::vector<int> chains{0};  // For each open bracket, how long a chain leads to it.
  int chain = 0;
  for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (token.nesting() > 0) chains.push_back(chain);
    if (token.nesting() < 0 && chains.size() > 1) {
      chain = chains.back();
      chains.pop_back();
    }
    if (token == "," || (token.is_among("; }") && tokens[i + 1] != "else")) {
      chain = chains.back();
    } else if (token.is_among("+ - * / % & | ^ < > = ? ! ~ . if for while do")) {
      ++chain;
    }
    if (std::ssize(chains) > deepest_brackets)
      throw Mistake(token.line, "brackets are over {} deep here", deepest_brackets);
    if (chain > longest_chain)
      throw Mistake(token.line, "a statement has up to {} operators", longest_chain);
  }
}

}  // namespace

std::size_t token_length(std::string_view rest) {
  const bool is_number =
      is_digit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && is_digit(rest[1]));
  if (!is_number && !is_letter(rest[0])) return 1;
  const auto goes_on = [&](char c) {
    return is_letter(c) || is_digit(c) || (is_number && c == '.');
  };
  return std::ranges::find_if_not(rest, goes_on) - rest.begin();
}

bool Token::is_word() const { return !text.empty() && is_letter(text[0]); }

bool Token::is_among(std::string_view words) const {
  for (std::size_t at = 0; !text.empty() && (at = words.find(text, at)) != std::string_view::npos;
       ++at) {
    const std::size_t end = at + text.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' '))
      return true;
  }
  return false;
}

int Token::nesting() const { return is_among("( [ {") ? 1 : is_among(") ] }") ? -1 : 0; }

Tokens tokens_of(std::string_view text) {
  Tokens tokens(1);
  int line = 1;
  for (bool spaced = false; !text.empty();) {
    const std::string_view next = text.substr(0, token_length(text));
    text.remove_prefix(next.size());
    line += next == "\n" ? 1 : 0;
    const bool is_space = next == "\n" || next == " ";
    if (!is_space) tokens.push_back({std::string(next), line, spaced});
    if (tokens.size() > most_tokens)
      throw Mistake(line, "with its macros written out, the file is too long");
    spaced = is_space;
  }
  tokens.resize(tokens.size() + 2, {"", line});
  require_shallow(tokens);
  return tokens;
}

std::string text_of(std::span<const Token> tokens) {
  std::string text;
  for (int line = tokens.empty() ? 0 : std::max(tokens.front().line, 1);
       const Token& token : tokens) {
    text.append(std::max(token.line - line, 0), '\n');
    line = std::max(token.line, line);
    text += token.follows_space ? ' ' + token.text : token.text;
  }
  return text;
}

Bracket bracket_at(const Tokens& tokens, std::size_t open) {
  Bracket bracket{{}, open + 1};
  std::size_t start = open + 1;
  for (int depth = 0; bracket.close + 2 < tokens.size(); ++bracket.close) {
    depth += tokens[bracket.close].nesting();
    if (depth > 0 || (depth == 0 && tokens[bracket.close] != ",")) continue;
    if (bracket.close > start)
      bracket.parts.push_back(std::span(tokens).subspan(start, bracket.close - start));
    start = bracket.close + 1;
    if (depth < 0) break;
  }
  return bracket;
}

}  // namespace spindrift::language
