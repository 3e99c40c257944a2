// The text that the emitter writes, in which every value is a list of named scalars.
#pragma once

#include <optional>

#include "core/format.h"
#include "language/spirv.h"

namespace spindrift::language {

struct Scalar {
  static Scalar constant(Kind kind, std::uint32_t bits);
  static Scalar real(float value);

  [[nodiscard]] bool is(float value) const;

  Kind kind;
  std::string text;                     // A name or a literal, so it may be repeated.
  std::optional<std::uint32_t> bits{};  // Of a constant.
  std::vector<std::string> factors{};   // Of a product, which a sum may fuse.
};
using Scalars = std::vector<Scalar>;

std::string_view type_name(Kind kind);

class Code {
 public:
  // What follows comes from this line of the user's, for a debugger.
  void move_to(int line);

  template <class... Args>
  void say(std::format_string<Args...> statement, Args&&... args) {
    add(formatted(statement, std::forward<Args>(args)...));
  }

  // Names the value of an expression.
  template <class... Args>
  Scalar let(Kind kind, std::format_string<Args...> expression, Args&&... args) {
    return define(kind, formatted(expression, std::forward<Args>(args)...));
  }

  std::string new_name(std::string_view stem) { return formatted("{}{}", stem, ++names_); }

  [[nodiscard]] const std::string& text() const { return text_; }
  // Of what it does, wherever its lines are.
  [[nodiscard]] std::size_t digest() const { return digest_; }

 private:
  void add(const std::string& statement);
  Scalar define(Kind kind, const std::string& expression);

  std::string text_;
  std::size_t digest_ = 0, line_start_ = 0;
  int wanted_line_ = 1, line_ = -1, names_ = 0;
};

}  // namespace spindrift::language
