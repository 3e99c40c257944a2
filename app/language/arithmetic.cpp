#include "language/arithmetic.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "language/patterns.h"

namespace spindrift::language {
namespace {

// A scalar stands for a vector with it in every place.
const Scalar& component(const Scalars& value, std::size_t index) {
  return value[index % value.size()];
}

// `count` scalars, `stride` apart: a row or a column of a matrix.
Scalars slice(const Scalars& matrix, std::size_t first, std::size_t count, std::size_t stride) {
  Scalars part;
  for (std::size_t i = 0; i < count; ++i) part.push_back(matrix.at(first + i * stride));
  return part;
}

class Calculator {
 public:
  Calculator(Code& code, const Operation& operation) : code_(code), operation_(operation) {}

  std::optional<Scalars> run() {
    const Pattern pattern = pattern_of(operation_.op, operation_.extended);
    if (!pattern.first.empty()) return by_pattern(pattern);
    return operation_.op == spv::OpExtInst ? extended() : core();
  }

 private:
  [[nodiscard]] const Scalars& operand(std::size_t index) const {
    return operation_.operands.at(index);
  }
  [[nodiscard]] const Scalar& at(std::size_t index, std::size_t place) const {
    return component(operand(std::min(index, operation_.operands.size() - 1)), place);
  }

  template <class Make>
  Scalars each(const Make& make) {
    Scalars result;
    for (std::size_t i = 0; i < operation_.kinds.size(); ++i) result.push_back(make(i));
    return result;
  }

  Scalars by_pattern(Pattern pattern) {
    const std::size_t in_first = operation_.kinds.size() / (pattern.second.empty() ? 1 : 2);
    return each([&](std::size_t i) {
      std::string text;
      vappend(text, i < in_first ? pattern.first : pattern.second,
              std::make_format_args(at(0, i).text, at(1, i).text, at(2, i).text, at(3, i).text));
      return code_.let(operation_.kinds[i], "{}", text);
    });
  }

  // Zeros and ones are common in matrices, and an exact compiler may not drop them itself.
  Scalar times(const Scalar& a, const Scalar& b) {
    if (a.is(0) || b.is(1)) return a;
    if (b.is(0) || a.is(1)) return b;
    Scalar product = code_.let(Kind::real, "{} * {}", a.text, b.text);
    product.factors = {a.text, b.text};
    return product;
  }

  Scalar plus(const Scalar& a, const Scalar& b, std::string_view sign = "") {
    if (b.is(0)) return a;
    if (a.is(0) && sign.empty()) return b;
    if (!b.factors.empty())
      return code_.let(Kind::real, "fma({}{}, {}, {})", sign, b.factors[0], b.factors[1], a.text);
    if (!a.factors.empty())
      return code_.let(Kind::real, "fma({}, {}, {}{})", a.factors[0], a.factors[1], sign, b.text);
    return code_.let(Kind::real, "{} {} {}", a.text, sign.empty() ? "+" : sign, b.text);
  }

  Scalar minus(const Scalar& a, const Scalar& b) { return plus(a, b, "-"); }

  Scalar over(const Scalar& a, const Scalar& b) {
    const float inverse = 1 / std::bit_cast<float>(b.bits.value_or(0));
    const bool is_power_of_two = std::isnormal(inverse) && (*b.bits & 0x7FFFFF) == 0;
    if (is_power_of_two) return times(a, Scalar::real(inverse));
    return code_.let(Kind::real, "quotient({}, {})", a.text, b.text);
  }

  // Drivers multiply these out too, so shaders count on their being exact.
  Scalar power(const Scalar& x, const Scalar& y) {
    if (y.is(1)) return x;
    if (y.is(0.5F)) return code_.let(Kind::real, "root(abs({}))", x.text);
    if (!y.is(2) && !y.is(3) && !y.is(4))
      return code_.let(Kind::real, "power({}, {})", x.text, y.text);
    const Scalar square = times(x, x);
    return y.is(2) ? square : times(square, y.is(3) ? x : square);
  }

  Scalar dot(const Scalars& a, const Scalars& b) {
    Scalar sum = Scalar::real(0);
    for (std::size_t i = 0; i < a.size(); ++i) sum = plus(sum, times(a[i], b[i]));
    return sum;
  }

  Scalar length(const Scalars& vector) {
    if (vector.size() == 1) return code_.let(Kind::real, "abs({})", vector[0].text);
    return code_.let(Kind::real, "root({})", dot(vector, vector).text);
  }

  // Of two matrices, the first with so many rows. A vector is one row or one column.
  Scalars product(std::size_t rows) {
    const std::size_t inner = operand(0).size() / rows;
    return each([&](std::size_t i) {
      return dot(slice(operand(0), i % rows, inner, rows),
                 slice(operand(1), i / rows * inner, inner, 1));
    });
  }

  Scalar cofactor(const Scalars& matrix, std::size_t side, std::size_t column, std::size_t row) {
    Scalars minor;
    for (std::size_t i = 0; i < matrix.size(); ++i) {
      if (i / side != column && i % side != row) minor.push_back(matrix[i]);
    }
    const Scalar size = determinant(minor);
    return (column + row) % 2 == 0 ? size : code_.let(Kind::real, "-{}", size.text);
  }

  Scalar determinant(const Scalars& matrix) {
    const auto side = static_cast<std::size_t>(std::sqrt(matrix.size()));
    if (side == 1) return matrix[0];
    Scalar sum = Scalar::real(0);
    for (std::size_t row = 0; row < side; ++row)
      sum = plus(sum, times(matrix[row], cofactor(matrix, side, 0, row)));
    return sum;
  }

  Scalars inverse() {
    const std::size_t side = operation_.columns;
    const Scalar scale = over(Scalar::real(1), determinant(operand(0)));
    return each([&](std::size_t i) {
      return times(cofactor(operand(0), side, i % side, i / side), scale);
    });
  }

  Scalars refracted() {
    const Scalar one = Scalar::real(1);
    const Scalar& ratio = at(2, 0);
    const Scalar facing = dot(operand(0), operand(1));
    const Scalar room = minus(one, times(times(ratio, ratio), minus(one, times(facing, facing))));
    const Scalar bend = plus(code_.let(Kind::real, "root({})", room.text), times(ratio, facing));
    return each([&](std::size_t i) {
      const Scalar ray = minus(times(ratio, at(0, i)), times(bend, at(1, i)));
      return code_.let(Kind::real, "select({} < 0.0f, Float(0.0f), {})", room.text, ray.text);
    });
  }

  Scalars joined_by(std::string_view sign) {
    std::vector<std::string> texts;
    for (const Scalar& test : operand(0)) texts.push_back(test.text);
    return {code_.let(Kind::truth, "{}", join(texts, sign))};
  }

  Scalar same_bits(const Scalar& value, Kind kind) {
    if (value.kind == kind) return value;
    return code_.let(kind, "as_{}({})", kind == Kind::real ? "float" : "uint", value.text);
  }

  std::optional<Scalars> core() {
    const std::size_t columns = std::max(operation_.columns, 1U);
    const std::size_t rows = operation_.kinds.size() / columns;
    switch (operation_.op) {
      case spv::OpFAdd: return each([&](std::size_t i) { return plus(at(0, i), at(1, i)); });
      case spv::OpFSub: return each([&](std::size_t i) { return minus(at(0, i), at(1, i)); });
      case spv::OpFDiv: return each([&](std::size_t i) { return over(at(0, i), at(1, i)); });
      case spv::OpFMul:
      case spv::OpVectorTimesScalar:
      case spv::OpMatrixTimesScalar:
        return each([&](std::size_t i) { return times(at(0, i), at(1, i)); });
      case spv::OpDot:
      case spv::OpVectorTimesMatrix: return product(1);
      case spv::OpMatrixTimesVector: return product(operation_.kinds.size());
      case spv::OpMatrixTimesMatrix:
      case spv::OpOuterProduct: return product(rows);
      case spv::OpTranspose:
        return each([&](std::size_t i) { return at(0, i % rows * columns + i / rows); });
      case spv::OpAny: return joined_by(" || ");
      case spv::OpAll: return joined_by(" && ");
      case spv::OpBitcast:
        return each([&](std::size_t i) { return same_bits(at(0, i), operation_.kinds[i]); });
      case spv::OpSelect:
        return each([&](std::size_t i) {
          return code_.let(operation_.kinds[i], "{}", selected(at(0, i).text, at(1, i), at(2, i)));
        });
      default: return std::nullopt;
    }
  }

  std::optional<Scalars> extended() {
    switch (operation_.extended) {
      case GLSLstd450Pow: return each([&](std::size_t i) { return power(at(0, i), at(1, i)); });
      case GLSLstd450Length: return Scalars{length(operand(0))};
      case GLSLstd450Determinant: return Scalars{determinant(operand(0))};
      case GLSLstd450MatrixInverse: return inverse();
      case GLSLstd450Refract: return refracted();
      case GLSLstd450Distance: {
        Scalars apart;
        for (std::size_t i = 0; i < operand(0).size(); ++i)
          apart.push_back(minus(at(0, i), at(1, i)));
        return Scalars{length(apart)};
      }
      case GLSLstd450Normalize: {
        const Scalar scale =
            code_.let(Kind::real, "inverse_root({})", dot(operand(0), operand(0)).text);
        return each([&](std::size_t i) { return times(at(0, i), scale); });
      }
      case GLSLstd450Cross:
        return each([&](std::size_t i) {
          const Scalar ahead = times(at(0, i + 1), at(1, i + 2));
          return minus(ahead, times(at(0, i + 2), at(1, i + 1)));
        });
      case GLSLstd450Reflect: {
        const Scalar twice = times(dot(operand(0), operand(1)), Scalar::real(2));
        return each([&](std::size_t i) { return minus(at(0, i), times(twice, at(1, i))); });
      }
      case GLSLstd450FaceForward: {
        const Scalar facing = dot(operand(1), operand(2));
        return each([&](std::size_t i) {
          return code_.let(Kind::real, "select({0} < 0.0f, {1}, -{1})", facing.text, at(0, i).text);
        });
      }
      default: return std::nullopt;
    }
  }

  Code& code_;
  const Operation& operation_;
};

}  // namespace

std::optional<Scalars> calculate(Code& code, const Operation& operation) {
  return Calculator(code, operation).run();
}

std::string selected(const std::string& test, const Scalar& a, const Scalar& b) {
  if (a.kind == Kind::truth)
    return formatted("({0} && {1}) || (!{0} && {2})", test, a.text, b.text);
  return formatted("select({}, {}, {})", test, a.text, b.text);
}

}  // namespace spindrift::language
