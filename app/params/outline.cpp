#include "params/outline.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace spindrift {
namespace {

class Reader {
 public:
  Reader(const std::vector<Token>& tokens, std::string_view path, Outline& outline)
      : tokens_(tokens), path_(path), outline_(outline) {}

  void run() {
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      if (tokens_[i].in_directive && tokens_[i].starts_line) read_directive(i);
    }
    for (std::size_t i = 0; tokens_[i].kind != Token::Kind::end; ++i) {
      if (tokens_[i].in_directive || tokens_[i] == ";") continue;
      i = tokens_[i] == "PARAM" ? read_knob(i) : read_declaration(i);
    }
    std::vector<std::string_view> chain;
    for (const Outline::Function& function : outline_.functions)
      refuse_recursion(function.name, chain);
  }

 private:
  [[noreturn]] void fail(std::size_t at, std::string_view cause) const {
    fail_at(path_, tokens_[at].line, cause);
  }

  // The first of `signs` from `at` on.
  [[nodiscard]] std::size_t find(std::size_t at, std::string_view signs) const {
    for (std::size_t i = at; tokens_[i].kind != Token::Kind::end; ++i) {
      if (!tokens_[i].in_directive && signs.find(tokens_[i].text) != std::string_view::npos)
        return i;
    }
    fail(at, "the file ends in the middle of this declaration");
  }

  [[nodiscard]] std::size_t closing(std::size_t open) const {
    const std::string_view close = tokens_[open] == "(" ? ")" : "}";
    int depth = 0;
    for (std::size_t i = open; tokens_[i].kind != Token::Kind::end; ++i) {
      if (tokens_[i].in_directive) continue;
      if (tokens_[i] == tokens_[open].text) ++depth;
      if (tokens_[i] == close && --depth == 0) return i;
    }
    fail(open, fmt::format("this {} is never closed", tokens_[open].text));
  }

  void note_uses(std::size_t name, std::size_t end) {
    std::vector<std::size_t>& uses = uses_[tokens_[name].text];
    for (std::size_t i = name + 1; i < end; ++i) {
      if (tokens_[i].kind == Token::Kind::word && tokens_[i - 1] != ".") uses.push_back(i);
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
      fail(hash,
           fmt::format("a kernel has no #{}; it has #{}", name.text, fmt::join(allowed, ", #")));
    }
    if (name == "define" && end > hash + 2) note_uses(hash + 2, end);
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
      fail(sign, fmt::format("there is a stray {} here", tokens_[sign].text));
    }
    if (tokens_[first] == "TABLE") {
      outline_.names.insert(tokens_[std::min(find(sign, ",)") + 1, closing(sign))].text);
      return find(sign, ";");
    }
    outline_.names.insert(tokens_[sign - 1].text);
    if (tokens_[sign] == "(") return read_function(first, sign);
    if (tokens_[first] == "struct" && tokens_[sign] == "{") {
      outline_.structs.push_back(first);
      return closing(sign);
    }
    const std::size_t keyword = tokens_[first] == "static" ? first + 1 : first;
    if (tokens_[keyword] != "const")
      fail(first, "outside a function, a variable must be const or a PARAM");
    outline_.constants.push_back(keyword);
    return find(sign, ";");
  }

  std::size_t read_function(std::size_t first, std::size_t open) {
    const std::size_t close = closing(open);
    const bool defined = tokens_[close + 1] == "{";
    if (!defined && tokens_[close + 1] != ";") fail(close, "a function's body must follow here");
    const std::size_t last = defined ? closing(close + 1) : close + 1;
    outline_.functions.push_back({first, open - 1, close, last});
    note_uses(open - 1, last);
    return last;
  }

  // Follows what a function or a macro uses, depth first. `chain` is how it got here.
  void refuse_recursion(std::size_t use, std::vector<std::string_view>& chain) {
    constexpr std::size_t deepest = 200;
    const std::string& name = tokens_[use].text;
    const auto uses = uses_.find(name);
    const bool is_function = outline_.names.contains(name);
    if (uses == uses_.end() || cleared_.contains(name) || (is_function && tokens_[use + 1] != "("))
      return;
    if (const auto start = std::ranges::find(chain, name); start != chain.end()) {
      if (!is_function) return;  // A macro is not expanded inside itself.
      fail(use, fmt::format("GPUs cannot run recursion ({} calls {}); use a loop",
                            fmt::join(start, chain.end(), " calls "), name));
    }
    if (chain.size() == deepest) fail(use, fmt::format("calls are over {} deep here", deepest));
    chain.push_back(name);
    for (const std::size_t next : uses->second) refuse_recursion(next, chain);
    chain.pop_back();
    cleared_.insert(name);
  }

  const std::vector<Token>& tokens_;
  std::string_view path_;
  Outline& outline_;
  std::map<std::string, std::vector<std::size_t>> uses_;  // The words in each function and macro.
  std::set<std::string> cleared_;
};

}  // namespace

Outline::Outline(const std::vector<Token>& tokens, std::string_view path) {
  Reader(tokens, path, *this).run();
}

}  // namespace spindrift
