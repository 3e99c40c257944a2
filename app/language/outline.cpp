#include "language/outline.h"

#include <algorithm>

#include "core/format.h"

namespace spindrift {
namespace {

class Reader {
 public:
  Reader(const std::vector<Token>& tokens, std::string_view path, Outline& outline)
      : tokens_(tokens), path_(path), outline_(outline) {}

  void run() {
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      if (tokens_[i].in_directive && tokens_[i].starts_line) read_directive(i);
      if (tokens_[i] == "struct" && tokens_[i + 1].kind == Token::Kind::word) read_struct(i);
    }
    for (std::size_t i = 0; tokens_[i].kind != Token::Kind::end; ++i) {
      if (tokens_[i].in_directive || tokens_[i] == ";") continue;
      i = tokens_[i] == "PARAM" ? read_knob(i) : read_declaration(i);
    }
  }

 private:
  [[noreturn]] void fail(std::size_t at, std::string_view cause) const {
    fail_at(path_, tokens_[at].line, cause);
  }

  // The first of `signs` from `at` on.
  [[nodiscard]] std::size_t find(std::size_t at, std::string_view signs) const {
    for (std::size_t i = at; tokens_[i].kind != Token::Kind::end; ++i) {
      if (!tokens_[i].in_directive && signs.contains(tokens_[i].text)) return i;
    }
    fail(at, "the file ends in the middle of this declaration");
  }

  [[nodiscard]] std::size_t closing(std::size_t open) const {
    if (tokens_[open].closed_at != 0) return tokens_[open].closed_at;
    fail(open, formatted("this {} is never closed", tokens_[open].text));
  }

  void read_struct(std::size_t keyword) {
    outline_.struct_names.insert(tokens_[keyword + 1].text);
    if (tokens_[keyword + 2] != "{") return;
    for (std::size_t i = keyword + 3; i < closing(keyword + 2) && tokens_[i] != "{"; ++i) {
      if (tokens_[i + 1].is_among("; , [")) outline_.member_names.insert(tokens_[i].text);
    }
  }

  void read_directive(std::size_t hash) {
    constexpr std::array allowed{"define", "undef", "if",   "ifdef",
                                 "ifndef", "elif",  "else", "endif"};
    std::size_t end = hash + 1;
    while (tokens_[end].in_directive && !tokens_[end].starts_line) ++end;
    const Token& name = tokens_[hash + 1];
    if (end == hash + 3 && name == "pragma" && tokens_[hash + 2] == "once") return;
    if (std::ranges::count(allowed, name.text) == 0) {
      fail(hash, formatted("a kernel has no #{}; it has #{}", name.text, join(allowed, ", #")));
    }
    if (name != "define" || end <= hash + 2) return;
    outline_.macros.push_back({hash + 2, end - 1});
    outline_.macro_names.insert(tokens_[hash + 2].text);
  }

  std::size_t read_knob(std::size_t first) {
    const std::size_t last = tokens_[first + 1] == "(" ? closing(first + 1) : first;
    std::vector<std::string> parts(1);
    for (std::size_t i = first + 2; i < last; ++i) {
      tokens_[i] == "," ? parts.emplace_back() : parts.back() += tokens_[i].text;
    }
    if (parts.size() != 5 || (parts[0] != "float" && parts[0] != "int") ||
        tokens_[first + 4].kind != Token::Kind::word || tokens_[first + 5] != ",") {
      fail(first, "write PARAM(float or int, name, default, lowest, highest)");
    }
    const std::size_t end = tokens_[last + 1] == ";" ? last + 1 : last;
    outline_.knobs.push_back({first, end, parts[0], parts[1], {parts[2], parts[3], parts[4]}});
    return end;
  }

  std::size_t read_declaration(std::size_t first) {
    const std::size_t sign = find(first, "(=[{;");
    if (sign == first || tokens_[sign - 1].kind != Token::Kind::word) {
      fail(sign, formatted("there is a stray {} here", tokens_[sign].text));
    }
    if (tokens_[first] == "struct" && tokens_[sign] == "{") return closing(sign);
    if (tokens_[sign] == "{") fail(first, "write a struct as struct Name { ... };");
    if (tokens_[sign] == "(" && tokens_[first] != "TABLE") return read_function(first, sign);
    const std::size_t keyword = tokens_[first] == "static" ? first + 1 : first;
    if (!tokens_[keyword].is_among("const TABLE"))
      fail(first, "outside a function, a variable must be const or a PARAM");
    return outline_.constants.emplace_back(Outline::Constant{keyword, find(sign, ";")}).last;
  }

  std::size_t read_function(std::size_t first, std::size_t open) {
    if (open == first + 1) fail(first, "a function's type must come before its name");
    const std::size_t close = closing(open);
    const bool defined = tokens_[close + 1] == "{";
    if (!defined && tokens_[close + 1] != ";") fail(close, "a function's body must follow here");
    const std::size_t last = defined ? closing(close + 1) : close + 1;
    outline_.functions.push_back({first, open - 1, close, last});
    outline_.function_names.insert(tokens_[open - 1].text);
    return last;
  }

  const std::vector<Token>& tokens_;
  std::string_view path_;
  Outline& outline_;
};

}  // namespace

Outline::Outline(const std::vector<Token>& tokens, std::string_view path) {
  Reader(tokens, path, *this).run();
}

bool is_called(const std::vector<Token>& tokens, std::size_t index) {
  const Token& next = tokens[index + 1];
  if (!tokens[index].in_directive || (next.in_directive && !next.starts_line)) return next == "(";
  return index >= 2 && tokens[index - 2] == "define";
}

}  // namespace spindrift
