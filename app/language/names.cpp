#include "language/names.h"

#include "core/embedded.h"
#include "language/glslang.h"
#include "language/outline.h"

namespace spindrift::language {
namespace {

constexpr std::string_view library_prefix = "spindrift_";

// GLSL keeps these for itself, and in a kernel none can stand before anything but another word.
constexpr std::string_view reserved_words =
    "active asm attribute buffer cast centroid class coherent common double enum extern external "
    "filter fixed flat goto half inline inout input interface invariant long main namespace "
    "noinline noperspective out output partition patch precise precision public readonly resource "
    "restrict sample shared short sizeof smooth static subroutine superp template this typedef "
    "uniform union unsigned using varying volatile writeonly";

bool is_in_library(const std::string& name) {
  static const Outline library = [] {
    Mistakes none;
    return Outline(
        tokens_of(preprocessed(std::string(embedded("shaders/user/library.glsl")), none)));
  }();
  return library.lines.contains(std::string(library_prefix) + name);
}

// What may be followed by a bracket without being a function.
bool is_type_or_keyword(const Token& word) {
  const std::string_view stem =
      std::string_view(word.text).substr(0, word.text.find_first_of("234"));
  const bool is_sized =
      stem.size() + 1 == word.text.size() || (stem == "mat" && word.text.size() == 6);
  return word.is_among(
             "float int uint bool if else for while do switch case return true false break "
             "continue") ||
         (is_sized && Token{std::string(stem)}.is_among("vec ivec uvec bvec mat"));
}

}  // namespace

void drop_fillers(Tokens& tokens, Mistakes& mistakes) {
  Tokens kept{tokens.front()};
  for (std::size_t i = 1; i + 2 < tokens.size(); ++i) {
    const Token& token = tokens[i];
    const bool qualifies = tokens[i + 1].is_word();
    if (qualifies && token.is_among("uniform varying attribute")) {
      while (i + 3 < tokens.size() && !tokens[i].is_among("; [ =")) ++i;
      if (!is_in_library(tokens[i - 1].text)) {
        mistakes.emplace(
            token.line,
            formatted(
                "nothing sets {0}; for a slider, write PARAM(float, {0}, default, lowest, highest)",
                tokens[i - 1].text));
      }
      while (i + 3 < tokens.size() && tokens[i] != ";") ++i;
    } else if (qualifies && token.is_among("double dvec2 dvec3 dvec4")) {
      mistakes.emplace(token.line, "a kernel has floats, and no doubles");
      kept.push_back({token == "double" ? "float" : token.text.substr(1), token.line, true});
    } else if (!qualifies ||
               !(token.is_among("static inline") || (token == "struct" && tokens[i + 2] != "{"))) {
      kept.push_back(token);
    }
  }
  kept.resize(kept.size() + 2, tokens.back());
  tokens = std::move(kept);
}

void settle_names(Tokens& tokens) {
  const Outline outline(tokens);
  std::set<std::string> called;
  for (std::size_t i = 1; i + 2 < tokens.size(); ++i) {
    const Token& word = tokens[i];
    if (word.is_word() && tokens[i + 1] == "(" && !is_type_or_keyword(word) &&
        !outline.structs.contains(word.text))
      called.insert(word.text);
  }
  const auto is_own = [&](const std::string& name, bool is_function) {
    return outline.lines.contains(name) && (outline.find(name) != nullptr) == is_function;
  };

  std::size_t struct_end = 0;
  for (std::size_t i = 1; i + 2 < tokens.size(); ++i) {
    Token& word = tokens[i];
    const Token& next = tokens[i + 1];
    if (word == "struct") struct_end = bracket_at(tokens, next == "{" ? i + 1 : i + 2).close;
    if (!word.is_word()) continue;
    // glslang rounds a constant's half up, and every target rounds it to the even number.
    if (word == "round" && next == "(" && !outline.lines.contains("round")) word.text = "roundEven";
    if (word.is_among("texture2D textureCube")) word.text = "texture";
    if (word.is_among("samplerCube sampler3D")) word.text = "sampler2D";
    const bool is_member = tokens[i - 1] == "." || (i < struct_end && next.is_among("; , ["));
    const bool is_call = next == "(";
    // glslang takes a member named `length` for an array's method.
    const bool is_length = is_member && !is_call && word == "length";
    if ((word.is_among(reserved_words) && !next.is_word()) || is_length ||
        (!is_member && !is_call && called.contains(word.text))) {
      word.text += "_renamed";
    } else if (!is_member && is_in_library(word.text) && !is_own(word.text, is_call)) {
      word.text = std::string(library_prefix) + word.text + (word == "discard" ? "()" : "");
    }
  }
}

}  // namespace spindrift::language
