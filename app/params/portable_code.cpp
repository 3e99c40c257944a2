#include "params/portable_code.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "core/text.h"

namespace spindrift {
namespace {

// Ordinary names in C that some other language or a prelude keeps for itself.
constexpr std::string_view reserved =
    "active args attribute buffer cast centroid class common constant delete filter fixed flat "
    "global "
    "half image in input kernel knobs layout local new operator out output partition patch "
    "precision "
    "private public resource sample shared smooth template this uniform varying";

bool is_among(const Token& token, std::string_view words) {
  return std::ranges::count(split(words, ' '), token.text) > 0;
}

class Rewriter {
 public:
  Rewriter(const std::vector<Token>& tokens, const Outline& outline, std::string_view path)
      : tokens_(tokens), outline_(outline), path_(path) {
    for (const Outline::Function& each : outline.functions)
      functions_.insert(tokens[each.name].text);
  }

  std::string run() {
    for (std::size_t i = 0; i < tokens_.size(); ++i) texts_.push_back(rewritten(i));
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      if (opens_call(i)) texts_[i] = tokens_[i + 1] == ")" ? "(knobs" : "(knobs, ";
      if (tokens_[i].in_directive && tokens_[i] == "pragma") erase(i - 1, i + 1);
    }
    for (const Outline::Knob& knob : outline_.knobs) erase(knob.first, knob.last);
    for (const Outline::Function& function : outline_.functions) hand_over_knobs(function);
    for (const std::size_t i : outline_.constants) texts_[i] = "CONSTANT";
    for (const std::size_t i : outline_.structs) {
      texts_[i] = "STRUCT(";
      texts_[i + 1] += ")";
    }
    std::string code;
    for (std::size_t i = 0; i < tokens_.size(); ++i) code += tokens_[i].before + texts_[i];
    return code + '\n';
  }

 private:
  void erase(std::size_t first, std::size_t last) {
    for (std::size_t i = first; i <= last; ++i) texts_[i].clear();
  }

  // The user's own names get a prefix, so that they cannot clash with the built-in kernels'.
  [[nodiscard]] std::string own_name(const Token& word, bool is_member) const {
    const bool own = is_among(word, reserved) || (!is_member && outline_.names.contains(word.text));
    return own ? "user_" + word.text : word.text;
  }

  [[nodiscard]] bool opens_call(std::size_t i) const {
    return i > 0 && tokens_[i] == "(" && functions_.contains(tokens_[i - 1].text);
  }

  [[nodiscard]] std::string rewritten(std::size_t i) const {
    const Token& token = tokens_[i];
    if (token.kind == Token::Kind::number) {
      // Without its f, a number would be a double in C and slow a GPU down.
      const std::string lower = lowercase(token.text);
      const bool real = !lower.starts_with("0x") && lower.find_first_of(".e") != std::string::npos;
      return real && !lower.ends_with('f') ? token.text + 'f' : token.text;
    }
    if (token.kind != Token::Kind::word) return token.text;
    if (is_among(token, "static inline FUNCTION")) return "";
    if (!is_among(token, "float int uint vec2 vec3 vec4"))
      return own_name(token, i > 0 && tokens_[i - 1] == ".");

    const std::string type =
        token.text.starts_with("vec") ? "V" + token.text.substr(1) : token.text;
    if (i > 1 && tokens_[i - 1] == "(" && tokens_[i + 1] == ")" && !opens_call(i - 1)) {
      fail_at(path_, token.line, fmt::format("write {0}(x), since GLSL has no ({0})x", token.text));
    }
    return tokens_[i + 1] == "(" ? fmt::format("MAKE({})", type) : type;
  }

  // OpenCL has no global variables, so each function takes the PARAMs' values and names them.
  void hand_over_knobs(const Outline::Function& function) {
    texts_[function.first].insert(0, "FUNCTION ");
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
        opening +=
            fmt::format(" const {0} {1} = MAKE({0})(knobs.fours[{2}].{3});", knob.type,
                        own_name(tokens_[knob.first + 4], false), index / 4, "xyzw"[index % 4]);
      }
      ++index;
    }
    opening += " {";
    texts_[function.last] = "}}";
  }

  const std::vector<Token>& tokens_;
  const Outline& outline_;
  std::string_view path_;
  std::set<std::string> functions_;
  std::vector<std::string> texts_;  // What each token becomes.
};

}  // namespace

std::string portable_code(const std::vector<Token>& tokens, const Outline& outline,
                          std::string_view path) {
  return Rewriter(tokens, outline, path).run();
}

}  // namespace spindrift
