// Writes SPIR-V's arithmetic over scalars, with the functions of kernels/user/maths.h.
//
// This is the one place that fuses a product into a sum, so all targets round alike.
#pragma once

#include "language/code.h"

namespace spindrift::language {

struct Operation {
  spv::Op op;
  std::uint32_t extended = 0;  // Which of GLSL.std.450, for OpExtInst.
  std::vector<Scalars> operands{};
  std::vector<Kind> kinds{};  // Of the result's scalars.
  std::uint32_t columns = 0;  // Of the result, if it is a matrix.
};

// Nothing if it is not one that kernels have.
std::optional<Scalars> calculate(Code& code, const Operation& operation);

// An expression that picks between two scalars of any kind.
std::string selected(const std::string& test, const Scalar& a, const Scalar& b);

}  // namespace spindrift::language
