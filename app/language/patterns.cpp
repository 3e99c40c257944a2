#include "language/patterns.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <array>

namespace spindrift::language {
namespace {

struct PatternRow {
  std::uint32_t number;
  std::string_view first, second{};
};

constexpr auto core_patterns = std::to_array<PatternRow>({
    {spv::OpFNegate, "-{0}"},
    {spv::OpFMod, "mod_of({0}, {1})"},
    {spv::OpFOrdEqual, "{0} == {1}"},
    {spv::OpFUnordNotEqual, "!({0} == {1})"},
    {spv::OpFOrdLessThan, "{0} < {1}"},
    {spv::OpFOrdLessThanEqual, "{0} <= {1}"},
    {spv::OpFOrdGreaterThan, "{0} > {1}"},
    {spv::OpFOrdGreaterThanEqual, "{0} >= {1}"},
    {spv::OpIsNan, "!is_number({0})"},
    {spv::OpIsInf, "is_infinite({0})"},
    {spv::OpConvertFToS, "signed_from({0})"},
    {spv::OpConvertFToU, "unsigned_from({0})"},
    {spv::OpConvertSToF, "to_float(as_int({0}))"},
    {spv::OpConvertUToF, "from_unsigned({0})"},
    {spv::OpSNegate, "0u - {0}"},
    {spv::OpIAdd, "{0} + {1}"},
    {spv::OpISub, "{0} - {1}"},
    {spv::OpIMul, "{0} * {1}"},
    {spv::OpSDiv, "signed_quotient({0}, {1})"},
    {spv::OpUDiv, "unsigned_quotient({0}, {1})"},
    {spv::OpSMod, "signed_remainder({0}, {1})"},
    {spv::OpUMod, "unsigned_remainder({0}, {1})"},
    {spv::OpIAddCarry, "{0} + {1}", "select({0} + {1} < {0}, 1u, 0u)"},
    {spv::OpISubBorrow, "{0} - {1}", "select({0} < {1}, 1u, 0u)"},
    {spv::OpUMulExtended, "{0} * {1}", "mul_hi({0}, {1})"},
    {spv::OpSMulExtended, "{0} * {1}", "signed_mul_hi({0}, {1})"},
    {spv::OpIEqual, "{0} == {1}"},
    {spv::OpINotEqual, "{0} != {1}"},
    {spv::OpULessThan, "{0} < {1}"},
    {spv::OpULessThanEqual, "{0} <= {1}"},
    {spv::OpUGreaterThan, "{0} > {1}"},
    {spv::OpUGreaterThanEqual, "{0} >= {1}"},
    {spv::OpSLessThan, "as_int({0}) < as_int({1})"},
    {spv::OpSLessThanEqual, "as_int({0}) <= as_int({1})"},
    {spv::OpSGreaterThan, "as_int({0}) > as_int({1})"},
    {spv::OpSGreaterThanEqual, "as_int({0}) >= as_int({1})"},
    {spv::OpShiftLeftLogical, "{0} << ({1} & 31u)"},
    {spv::OpShiftRightLogical, "{0} >> ({1} & 31u)"},
    {spv::OpShiftRightArithmetic, "as_uint(as_int({0}) >> as_int({1} & 31u))"},
    {spv::OpBitwiseAnd, "{0} & {1}"},
    {spv::OpBitwiseOr, "{0} | {1}"},
    {spv::OpBitwiseXor, "{0} ^ {1}"},
    {spv::OpNot, "{0} ^ 0xFFFFFFFFu"},
    {spv::OpBitCount, "bits_set({0})"},
    {spv::OpBitReverse, "bits_reversed({0})"},
    {spv::OpBitFieldUExtract, "unsigned_field({0}, {1}, {2})"},
    {spv::OpBitFieldSExtract, "signed_field({0}, {1}, {2})"},
    {spv::OpBitFieldInsert, "with_field({0}, {1}, {2}, {3})"},
    {spv::OpLogicalAnd, "{0} && {1}"},
    {spv::OpLogicalOr, "{0} || {1}"},
    {spv::OpLogicalNot, "!{0}"},
    {spv::OpLogicalEqual, "({0} && {1}) || (!{0} && !{1})"},
    {spv::OpLogicalNotEqual, "({0} && !{1}) || (!{0} && {1})"},
    {spv::OpDPdx, "derivative(on, {0}, 1u GIVES(call))"},
    {spv::OpDPdy, "derivative(on, {0}, 2u GIVES(call))"},
    {spv::OpFwidth, "width_of(on, {0} GIVES(call))"},
});

constexpr auto extended_patterns = std::to_array<PatternRow>({
    {GLSLstd450Round, "round_even({0})"},
    {GLSLstd450RoundEven, "round_even({0})"},
    {GLSLstd450Trunc, "trunc_of({0})"},
    {GLSLstd450Floor, "floor({0})"},
    {GLSLstd450Ceil, "ceil_of({0})"},
    {GLSLstd450Fract, "fract_of({0})"},
    {GLSLstd450ModfStruct, "{0} - trunc_of({0})", "trunc_of({0})"},
    {GLSLstd450FrexpStruct, "mantissa_of({0})", "exponent_of({0})"},
    {GLSLstd450Ldexp, "ldexp_of({0}, {1})"},
    {GLSLstd450FAbs, "abs({0})"},
    {GLSLstd450SAbs, "signed_abs({0})"},
    {GLSLstd450FSign, "sign_of({0})"},
    {GLSLstd450SSign, "signed_sign({0})"},
    {GLSLstd450Radians, "radians_of({0})"},
    {GLSLstd450Degrees, "degrees_of({0})"},
    {GLSLstd450Sin, "sin_of({0})"},
    {GLSLstd450Cos, "cos_of({0})"},
    {GLSLstd450Tan, "tan_of({0})"},
    {GLSLstd450Asin, "asin_of({0})"},
    {GLSLstd450Acos, "acos_of({0})"},
    {GLSLstd450Atan, "atan_of({0})"},
    {GLSLstd450Atan2, "atan2_of({0}, {1})"},
    {GLSLstd450Sinh, "sinh_of({0})"},
    {GLSLstd450Cosh, "cosh_of({0})"},
    {GLSLstd450Tanh, "tanh_of({0})"},
    {GLSLstd450Asinh, "asinh_of({0})"},
    {GLSLstd450Acosh, "acosh_of({0})"},
    {GLSLstd450Atanh, "atanh_of({0})"},
    {GLSLstd450Exp, "exp_of({0})"},
    {GLSLstd450Exp2, "exp2_of({0})"},
    {GLSLstd450Log, "log_of({0})"},
    {GLSLstd450Log2, "log2_of({0})"},
    {GLSLstd450Sqrt, "root({0})"},
    {GLSLstd450InverseSqrt, "inverse_root({0})"},
    {GLSLstd450FMin, "least({0}, {1})"},
    {GLSLstd450SMin, "signed_min({0}, {1})"},
    {GLSLstd450UMin, "unsigned_min({0}, {1})"},
    {GLSLstd450FMax, "greatest({0}, {1})"},
    {GLSLstd450SMax, "signed_max({0}, {1})"},
    {GLSLstd450UMax, "unsigned_max({0}, {1})"},
    {GLSLstd450FClamp, "clamped({0}, {1}, {2})"},
    {GLSLstd450SClamp, "signed_clamp({0}, {1}, {2})"},
    {GLSLstd450UClamp, "unsigned_clamp({0}, {1}, {2})"},
    {GLSLstd450FMix, "mix_of({0}, {1}, {2})"},
    {GLSLstd450Step, "step_of({0}, {1})"},
    {GLSLstd450SmoothStep, "smoothstep_of({0}, {1}, {2})"},
    {GLSLstd450Fma, "fma({0}, {1}, {2})"},
    {GLSLstd450FindILsb, "lowest_bit({0})"},
    {GLSLstd450FindSMsb, "signed_highest_bit({0})"},
    {GLSLstd450FindUMsb, "highest_bit({0})"},
});

}  // namespace

Pattern pattern_of(spv::Op op, std::uint32_t extended) {
  std::span<const PatternRow> rows = core_patterns;
  std::uint32_t number = op;
  if (op == spv::OpExtInst) {
    rows = extended_patterns;
    number = extended;
  } else if (op >= spv::OpDPdxFine && op <= spv::OpFwidthCoarse) {
    // The fine and the coarse derivatives follow the plain ones, and are the same here.
    number = spv::OpDPdx + (op - spv::OpDPdx) % 3;
  }
  const auto row = std::ranges::find(rows, number, &PatternRow::number);
  return row != rows.end() ? Pattern{row->first, row->second} : Pattern{};
}

}  // namespace spindrift::language
