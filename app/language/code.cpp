#include "language/code.h"

#include <bit>
#include <cmath>
#include <utility>

#include "language/mistakes.h"

namespace spindrift::language {

Scalar Scalar::constant(Kind kind, std::uint32_t bits) {
  if (kind == Kind::truth) return {kind, formatted("Bool({})", bits != 0), bits};
  if (kind == Kind::whole) return {kind, formatted("Uint({}u)", bits), bits};
  const auto value = std::bit_cast<float>(bits);
  if (!std::isfinite(value)) return {kind, formatted("as_float(Uint({}u))", bits), bits};
  if (!std::isnormal(value)) return {kind, "Float(0.0f)", 0};
  return {kind, formatted("Float({:#.9g}f)", value), bits};
}

Scalar Scalar::real(float value) {
  return constant(Kind::real, std::bit_cast<std::uint32_t>(value));
}

bool Scalar::is(float value) const { return bits == std::bit_cast<std::uint32_t>(value); }

std::string_view type_name(Kind kind) {
  return std::array{"Float", "Uint", "Bool"}.at(std::to_underlying(kind));
}

void Code::move_to(int line) {
  constexpr int beyond_most_files = 30'000;
  if (line > 0) wanted_line_ = line < first_added_line ? line : beyond_most_files;
}

void Code::add(const std::string& statement) {
  constexpr std::size_t longest_line = 2000;
  if (wanted_line_ != line_ || text_.size() - line_start_ > longest_line) {
    text_ += wanted_line_ == line_ + 1 ? "\n" : formatted("\n#line {}\n", wanted_line_);
    line_ = wanted_line_;
    line_start_ = text_.size();
  }
  text_ += statement + ' ';
  digest_ = digest_ * 1'000'003 + std::hash<std::string>()(statement);
}

Scalar Code::define(Kind kind, const std::string& expression) {
  Scalar value{kind, new_name("t")};
  say("{} {} {} = {};", kind == Kind::real ? "EXACT" : "const", type_name(kind), value.text,
      expression);
  return value;
}

}  // namespace spindrift::language
