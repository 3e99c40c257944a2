#include "language/outline.h"

#include <algorithm>
#include <ranges>

namespace spindrift::language {
namespace {

constexpr std::string_view qualifiers = "const in out inout highp mediump lowp precise struct";

std::string parameter_type(std::span<const Token> parameter) {
  const auto type =
      std::ranges::find_if(parameter, [](const Token& word) { return !word.is_among(qualifiers); });
  const bool is_written =
      std::ranges::any_of(parameter, [](const Token& word) { return word.is_among("out inout"); });
  return (type != parameter.end() ? type->text : "") + (is_written ? "&" : "");
}

std::vector<Outline::Member> members_in(const Tokens& tokens, std::size_t open) {
  std::vector<Outline::Member> members;
  std::string type;
  for (std::size_t i = open + 1, close = bracket_at(tokens, open).close; i < close; ++i) {
    if (tokens[i] == ";") {
      type.clear();
    } else if (tokens[i] == "[") {
      (tokens[i - 1].text == type || members.empty() ? type : members.back().type) += "[]";
      i = bracket_at(tokens, i).close;
    } else if (tokens[i].is_word() && !tokens[i].is_among(qualifiers)) {
      type.empty() ? void(type = tokens[i].text)
                   : members.push_back({type, tokens[i].text, tokens[i].line});
    }
  }
  return members;
}

}  // namespace

Outline::Outline(const Tokens& tokens) {
  bool in_initialiser = false;
  for (std::size_t i = 1; i + 2 < tokens.size(); ++i) {
    const Token& token = tokens[i];
    const Token& next = tokens[i + 1];
    if (token.is_among("= , ;")) in_initialiser = token == "=";
    if (token.nesting() > 0) i = bracket_at(tokens, i).close;
    const bool follows_type = tokens[i - 1].is_word() || tokens[i - 1].is_among(", ]");
    if (!token.is_word() || in_initialiser || !follows_type || !next.is_among("( { = , ; ["))
      continue;

    lines.try_emplace(token.text, token.line);
    if (next == "{") structs[token.text] = members_in(tokens, i + 1);
    if (next != "(") continue;
    const Bracket parameters = bracket_at(tokens, i + 1);
    if (tokens[parameters.close + 1] != "{") continue;
    Function& function = functions.emplace_back(token.text, token.line, tokens[i - 1].text);
    for (const std::span<const Token> each : parameters.parts)
      function.parameters.push_back(parameter_type(each));
  }
}

const Outline::Function* Outline::find(std::string_view name) const {
  for (const Function& function : functions | std::views::reverse) {
    if (function.name == name) return &function;
  }
  return nullptr;
}

}  // namespace spindrift::language
