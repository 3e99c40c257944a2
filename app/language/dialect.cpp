#include "language/dialect.h"

#include <algorithm>
#include <map>
#include <span>

#include "core/format.h"
#include "core/text.h"

namespace spindrift {
namespace {

constexpr std::string_view type_names = "float int uint bool vec2 vec3 vec4";

class Checker {
 public:
  Checker(const std::vector<Token>& tokens, const Outline& outline, std::string_view path)
      : tokens_(tokens), outline_(outline), path_(path) {}

  void run() {
    for (const Outline::Macro& macro : outline_.macros) note_uses(macro.name, macro.last);
    for (const Outline::Function& function : outline_.functions) {
      note_uses(function.name, function.last);
      check_parameters(function);
      if (tokens_[function.last] == "}") defined_.insert(tokens_[function.name].text);
    }
    check_words();
    for (const Outline::Function& function : outline_.functions) check_return(function);
    for (const Outline::Constant& constant : outline_.constants) check_constant(constant);
    for (const Outline::Function& function : outline_.functions) check_calls(function.name);
  }

 private:
  template <class... Args>
  [[noreturn]] void fail(std::size_t at, std::format_string<Args...> cause, Args&&... args) const {
    fail_at(path_, tokens_[at].line, formatted(cause, std::forward<Args>(args)...));
  }

  [[nodiscard]] bool is_word(std::size_t i) const { return tokens_[i].kind == Token::Kind::word; }

  [[nodiscard]] bool is_function(std::size_t i) const {
    return is_built_in(tokens_[i]) || outline_.function_names.contains(tokens_[i].text);
  }

  // GLSL copies an array where C shares it, and OpenCL C has no references.
  void check_parameters(const Outline::Function& function) const {
    for (std::size_t i = function.name; i < function.close; ++i) {
      if (tokens_[i] == "[") fail(i, "a function cannot take an array; put it in a struct");
      if (tokens_[i].is_among("out inout") && is_word(i + 1))
        fail(i, "a function has no {} parameters; return a vector or a struct", tokens_[i].text);
    }
  }

  // What lies under an #if may never be compiled, and what a macro holds may be anything.
  void check_words() const {
    int open_ifs = 0;
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      if (!is_word(i)) continue;
      if (i > 0 && tokens_[i - 1] == "#")
        open_ifs += tokens_[i].text.starts_with("if") ? 1 : tokens_[i] == "endif" ? -1 : 0;
      if (is_type(tokens_[i])) {
        check_type(i);
      } else if (open_ifs == 0 && !tokens_[i].in_directive) {
        check_name(i);
      }
    }
  }

  void check_type(std::size_t i) const {
    if (tokens_[i + 1].is_among("* &")) fail(i, "a kernel has no pointers or references");
    if (i > 1 && tokens_[i - 1] == "(" && tokens_[i + 1] == ")" && !is_function(i - 2))
      fail(i, "write {0}(x), since GLSL has no ({0})x", tokens_[i].text);
  }

  void check_name(std::size_t i) const {
    const Token& word = tokens_[i];
    if (is_keyword(word) || is_filler(word, tokens_[i + 1]) || word == "PARAM" ||
        outline_.macro_names.contains(word.text) || outline_.struct_names.contains(word.text))
      return;
    if (is_word(i + 1) && tokens_[i + 1].line == word.line &&
        !outline_.macro_names.contains(tokens_[i + 1].text)) {
      fail(i, "there is no type {}; a kernel has {}, and its own structs", word.text,
           join(split(type_names, ' '), ", "));
    }
    if (tokens_[i + 1] == "(" && !is_function(i)) fail(i, "there is no function {}", word.text);
  }

  // Most compilers let a function run off its end, and on the CPU that can crash.
  void check_return(const Outline::Function& function) const {
    const auto body = std::span(tokens_).subspan(function.close, function.last - function.close);
    if (tokens_[function.last] == ";" || tokens_[function.name - 1] == "void" ||
        std::ranges::any_of(body, &Token::in_directive))
      return;
    if (std::size_t i = function.close + 1; !always_returns(i, function.last))
      fail(function.last, "{} must end with a return", tokens_[function.name].text);
  }

  // Moves `i` past a statement, and no further than `end`. A macro is taken to return.
  bool always_returns(std::size_t& i, std::size_t end) const {
    if (i >= end) return false;
    const Token& first = tokens_[i];
    if (first == "{") {
      bool returns = false;
      for (++i; i < first.closed_at;) returns |= always_returns(i, first.closed_at);
      ++i;
      return returns;
    }
    if (first.is_among("if for while switch")) {
      i = std::max(i, tokens_[i + 1].closed_at) + 1;
      const bool returns = always_returns(i, end);
      return first == "if" && i < end && tokens_[i] == "else" && always_returns(++i, end) &&
             returns;
    }
    while (i < end && tokens_[i] != ";") i = std::max(i, tokens_[i].closed_at) + 1;
    ++i;
    return first == "return" || outline_.macro_names.contains(first.text);
  }

  // Only GLSL can call functions, or look into a vector, while it compiles.
  void check_constant(const Outline::Constant& constant) const {
    for (std::size_t i = constant.keyword; i < constant.last; ++i) {
      const std::string& name = tokens_[i].text;
      const bool is_member = i > constant.keyword && tokens_[i - 1] == ".";
      if (is_member || (is_function(i) && is_called(tokens_, i)) ||
          std::ranges::count(outline_.knobs, name, &Outline::Knob::name) > 0) {
        fail(i, "a const outside a function cannot use {}{}; move it into one, or use #define",
             is_member ? "." : "", name);
      }
    }
  }

  void note_uses(std::size_t name, std::size_t last) {
    std::vector<std::size_t>& uses = uses_[tokens_[name].text];
    for (std::size_t i = name + 1; i <= last; ++i) {
      if (is_word(i) && (is_called(tokens_, i) || outline_.macro_names.contains(tokens_[i].text)))
        uses.push_back(i);
    }
  }

  // Follows what a function or a macro uses, depth first, to find recursion.
  void check_calls(std::size_t use) {
    constexpr std::size_t deepest = 200;
    const std::string& name = tokens_[use].text;
    const auto uses = uses_.find(name);
    if (!chain_.empty() && outline_.function_names.contains(name) && !defined_.contains(name))
      fail(use, "{} is declared, but has no body", name);
    if (uses == uses_.end() || cleared_.contains(name)) return;
    if (const auto start = std::ranges::find(chain_, name); start != chain_.end()) {
      // A macro is not expanded inside itself.
      if (std::none_of(start, chain_.end(),
                       [&](const auto& each) { return outline_.function_names.contains(each); }))
        return;
      // Without the arguments' types, an overload cannot be told from the function itself.
      fail(use,
           "GPUs cannot run recursion ({} calls {}); use a loop, or another name if these are "
           "two functions",
           join(std::ranges::subrange(start, chain_.end()), " calls "), name);
    }
    if (chain_.size() == deepest) fail(use, "calls are over {} deep here", deepest);
    chain_.push_back(name);
    for (const std::size_t next : uses->second) check_calls(next);
    chain_.pop_back();
    cleared_.insert(name);
  }

  const std::vector<Token>& tokens_;
  const Outline& outline_;
  std::string_view path_;
  std::map<std::string, std::vector<std::size_t>> uses_;  // In each function and macro.
  std::vector<std::string> chain_;                        // How the search got where it is.
  std::set<std::string> defined_, cleared_;
};

}  // namespace

bool is_type(const Token& word) { return word.is_among(type_names); }

bool is_keyword(const Token& word) {
  return word.is_among(
      "break case const continue default do else false for if return struct switch true void "
      "while TABLE");
}

bool takes_only_reals(const Token& word) {
  return word.is_among(
      "acos asin atan atan2 ceil cos cosh cross degrees distance dot exp exp2 floor fma fract "
      "inversesqrt length log log2 mix mod normalize pow radians reflect round sin sinh smoothstep "
      "sqrt step tan tanh trunc");
}

bool is_built_in(const Token& word) {
  return takes_only_reals(word) ||
         word.is_among(
             "abs clamp floatBitsToUint max min sign uintBitsToFloat cellular curl perlin random "
             "simplex");
}

bool is_filler(const Token& word, const Token& next) {
  return next.kind == Token::Kind::word &&
         word.is_among("static inline FUNCTION in highp mediump lowp");
}

void require_portable(const std::vector<Token>& tokens, const Outline& outline,
                      std::string_view path) {
  Checker(tokens, outline, path).run();
}

}  // namespace spindrift
