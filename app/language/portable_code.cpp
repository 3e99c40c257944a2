#include "language/portable_code.h"

#include <algorithm>
#include <span>
#include <utility>

#include "core/format.h"
#include "core/text.h"
#include "language/dialect.h"

namespace spindrift {
namespace {

// Without its f, a number would be a double in C and slow a GPU down.
std::string single_precision(const std::string& number) {
  const std::string lower = lowercase(number);
  const bool real = !lower.starts_with("0x") && lower.find_first_of(".e") != std::string::npos;
  return real && !lower.ends_with('f') ? number + 'f' : number;
}

// "bgr" as "zyx". Empty unless it picks places of a vector.
std::string places_of(std::string name) {
  for (const std::string_view letters : {"xyzw", "rgba", "stpq"}) {
    if (name.size() > 4 || name.find_first_not_of(letters) != std::string::npos) continue;
    for (char& letter : name) letter = "xyzw"[letters.find(letter)];
    return name;
  }
  return {};
}

class Rewriter {
 public:
  Rewriter(const std::vector<Token>& tokens, const Outline& outline)
      : tokens_(tokens), outline_(outline), given_knobs_(outline.function_names) {
    for (const auto [name, last] : outline.macros) {
      if (last != name + 1) continue;
      if (given_knobs_.contains(tokens[last].text)) given_knobs_.insert(tokens[name].text);
      if (is_type(tokens[last])) type_aliases_.insert(tokens[name].text);
    }
  }

  std::string run() {
    for (std::size_t i = 0; i < tokens_.size(); ++i) texts_.push_back(rewritten(i));
    bool in_condition = false;
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      if (tokens_[i].kind == Token::Kind::word) rewrite_phrase(i);
      if (tokens_[i].starts_line) in_condition = tokens_[i] == "#" && tokens_[i + 1] != "define";
      if (tokens_[i].is_among("/ %") && !in_condition) guard_division(i);
    }
    for (const Outline::Knob& knob : outline_.knobs) erase(knob.first, knob.last);
    for (const Outline::Function& function : outline_.functions) hand_over_knobs(function);
    for (const Outline::Constant& constant : outline_.constants) {
      if (tokens_[constant.keyword] == "const") texts_[constant.keyword] = "CONSTANT";
    }
    std::string code;
    for (std::size_t i = 0; i < tokens_.size(); ++i) code += tokens_[i].before + texts_[i];
    return code + '\n';
  }

 private:
  void erase(std::size_t first, std::size_t last) {
    for (std::size_t i = first; i <= last; ++i) texts_[i].clear();
  }

  void replace_brackets(std::size_t open, std::string_view opening, std::string_view closing) {
    texts_[open] = opening;
    if (tokens_[open].closed_at != 0) texts_[tokens_[open].closed_at] = closing;
  }

  [[nodiscard]] std::string rewritten(std::size_t i) const {
    const Token& token = tokens_[i];
    if (token.kind == Token::Kind::number) return single_precision(token.text);
    if (token.kind != Token::Kind::word || is_keyword(token)) return token.text;
    const bool of_directive =
        token.in_directive &&
        (token == "defined" || (tokens_[i - 1] == "#" && tokens_[i - 1].starts_line));
    if (of_directive) return token.text;
    if (is_filler(token, tokens_[i + 1])) return "";
    if (is_type(token) || type_aliases_.contains(token.text)) {
      std::string type = is_type(token) ? token.text : variable(token);
      if (type.starts_with("vec")) type[0] = 'V';
      return tokens_[i + 1] == "(" ? formatted("MAKE({})", type) : type;
    }
    if (i > 0 && tokens_[i - 1] == ".") return member(i);
    if (!is_called(tokens_, i)) return variable(token);
    if (outline_.function_names.contains(token.text)) return "user_" + token.text;
    return is_built_in(token) && !outline_.macro_names.contains(token.text) ? token.text
                                                                            : variable(token);
  }

  // Every name of the user's gets a prefix, so that none can be a keyword, a macro or a function of
  // some language. One that a function also has gets two, for `float noise = noise(p)`.
  [[nodiscard]] std::string variable(const Token& word) const {
    if (word.is_among("x y z w")) return word.text;
    return (outline_.function_names.contains(word.text) ? "user_user_" : "user_") + word.text;
  }

  [[nodiscard]] std::string member(std::size_t i) const {
    const Token& word = tokens_[i];
    std::string places = places_of(word.text);
    if (places.empty() || outline_.member_names.contains(word.text)) return variable(word);
    if (places.size() == 1) return places;
    std::vector<std::size_t> indices;
    for (const char place : places) indices.push_back(std::string_view("xyzw").find(place));
    const std::size_t sign = tokens_[i + 1].is_among("+ - * /") ? i + 2 : i + 1;
    const bool assigned = tokens_[sign] == "=" && tokens_[sign + 1] != "=";
    return formatted("{}({}, ({}))", assigned ? "ASSIGNED" : "SWIZZLE", places,
                     join(indices, ", "));
  }

  // What takes more than the one word at `i`.
  void rewrite_phrase(std::size_t i) {
    const Token& word = tokens_[i];
    const Token& next = tokens_[i + 1];
    const bool is_struct = outline_.struct_names.contains(word.text);
    if (word.in_directive && word == "pragma") {
      erase(i - 1, i + 1);
    } else if (word == "struct" && next.kind == Token::Kind::word) {
      const bool defined = tokens_[i + 2] == "{";
      texts_[i] = defined ? "STRUCT(" : "";
      if (defined) texts_[i + 1] += ")";
    } else if (next == "(" && given_knobs_.contains(word.text)) {
      texts_[i + 1] = tokens_[i + 2] == ")" ? "(knobs" : "(knobs, ";
    } else if (next == "(" && takes_only_reals(word) && texts_[i] == word.text) {
      make_arguments_real(i + 1);
    } else if (next == "(" && is_struct) {
      replace_brackets(i + 1, formatted("(BUILD({}) ", std::exchange(texts_[i], {})), " BUILT)");
    } else if (next == "[" && next.closed_at != 0 && tokens_[next.closed_at + 1] == "(" &&
               (is_struct || is_type(word))) {
      // GLSL's float[](1.0, 2.0) may be written as C's list.
      erase(i, next.closed_at);
      replace_brackets(next.closed_at + 1, "{", "}");
    }
  }

  // Given sqrt(2), OpenCL C cannot choose between float and double, and CUDA chooses double.
  void make_arguments_real(std::size_t open) {
    if (tokens_[open].closed_at <= open + 1) return;
    replace_brackets(open, "((", ") AS_REAL)");
    for (std::size_t i = open + 1; i < tokens_[open].closed_at; ++i) {
      if (tokens_[i] == ",") texts_[i] = ") AS_REAL, (";
      i = std::max(i, tokens_[i].closed_at);
    }
  }

  // A slider at zero must not end the program, as dividing by an integer zero does on the CPU.
  void guard_division(std::size_t sign) {
    const Token& next = tokens_[sign + 1];
    if (next == "=") {
      texts_[sign + 1] += " DIVISOR ";
    } else if (next.kind != Token::Kind::number || next == "0") {
      texts_[sign].insert(0, " DIVIDEND ");
    }
  }

  // OpenCL has no global variables, so each function takes the PARAMs' values and names them.
  void hand_over_knobs(const Outline::Function& function) {
    texts_[function.first].insert(0, "DEFINED_BY_USER ");
    const auto parameters =
        std::span(tokens_).subspan(function.name + 2, function.close - function.name - 2);
    const bool none =
        parameters.empty() || (parameters.size() == 1 && parameters.front() == "void");
    // GLSL wants a prototype's qualifiers to match.
    for (std::size_t i = function.name; i < function.close; ++i) {
      if (tokens_[i] == "const") erase(i, i);
    }
    if (none) erase(function.name + 2, function.close - 1);
    texts_[function.name + 1] = none ? "(Knobs knobs" : "(Knobs knobs, ";
    if (tokens_[function.last] == ";") return;

    std::string& opening = texts_[function.close + 1];
    for (std::size_t index = 0; const Outline::Knob& knob : outline_.knobs) {
      if (std::ranges::count(parameters, knob.name, &Token::text) == 0) {
        opening += formatted(" const {0} {1} = MAKE({0})(knobs.fours[{2}].{3});", knob.type,
                             variable(tokens_[knob.first + 4]), index / 4, "xyzw"[index % 4]);
      }
      ++index;
    }
    opening += " {";
    texts_[function.last] = "}}";
  }

  const std::vector<Token>& tokens_;
  const Outline& outline_;
  std::set<std::string> given_knobs_;   // The functions, and the macros that stand for one.
  std::set<std::string> type_aliases_;  // The macros that stand for a type.
  std::vector<std::string> texts_;      // What each token becomes.
};

}  // namespace

std::string portable_code(const std::vector<Token>& tokens, const Outline& outline) {
  return Rewriter(tokens, outline).run();
}

}  // namespace spindrift
