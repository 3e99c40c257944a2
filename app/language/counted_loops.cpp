#include "language/counted_loops.h"

#include <algorithm>
#include <bit>
#include <ranges>

namespace spindrift::language {
namespace {

struct Tally {
  int uses = 0, writes = 0;
};

void add_up(const Module& module, const Statement& statement, Id variable, Tally& tally) {
  tally.uses += static_cast<int>(std::ranges::count(used_by(module, statement), variable));
  if (statement.form == Statement::Form::step)
    tally.writes +=
        static_cast<int>(std::ranges::count(written_by(module, statement.instruction), variable));
  for (const Sequence& part : statement.parts) {
    for (const Statement& each : part) add_up(module, each, variable, tally);
  }
}

std::optional<std::uint32_t> constant_in(const Module& module, Id value) {
  const Instruction& maker = module.makers.at(value);
  return maker.op == spv::OpConstant ? std::optional(maker.operands[0]) : std::nullopt;
}

// The constant, if `value` is some operation on the variable and one.
std::optional<std::uint32_t> constant_beside(const Module& module, const Instruction& value,
                                             Id variable) {
  if (value.operands.size() != 2 || !module.makers.contains(value.operands[0]) ||
      !module.makers.contains(value.operands[1]))
    return std::nullopt;
  const Instruction& load = module.makers.at(value.operands[0]);
  if (load.op != spv::OpLoad || load.operands[0] != variable) return std::nullopt;
  return constant_in(module, value.operands[1]);
}

std::optional<std::uint32_t> start_of(const Module& module, std::span<const Statement> before,
                                      Id variable) {
  // A `for` sets it just before, and looking further would be slow in a long function.
  for (const Statement& each : before | std::views::reverse | std::views::take(64)) {
    Tally tally;
    add_up(module, each, variable, tally);
    if (tally.writes == 0) continue;
    if (each.instruction.op != spv::OpStore) break;
    return constant_in(module, each.instruction.operands[1]);
  }
  return std::nullopt;
}

// Comparisons give 0 or 1. Nothing if it is another operation.
std::optional<std::uint32_t> evaluate(spv::Op op, std::uint32_t a, std::uint32_t b) {
  const auto [x, y] = std::pair(std::bit_cast<float>(a), std::bit_cast<float>(b));
  const auto [m, n] = std::pair(std::bit_cast<int>(a), std::bit_cast<int>(b));
  switch (op) {
    case spv::OpIAdd: return a + b;
    case spv::OpISub: return a - b;
    case spv::OpFAdd: return std::bit_cast<std::uint32_t>(x + y);
    case spv::OpFSub: return std::bit_cast<std::uint32_t>(x - y);
    case spv::OpINotEqual: return a != b;
    case spv::OpULessThan: return a < b;
    case spv::OpULessThanEqual: return a <= b;
    case spv::OpSLessThan: return m < n;
    case spv::OpSLessThanEqual: return m <= n;
    case spv::OpSGreaterThan: return m > n;
    case spv::OpSGreaterThanEqual: return m >= n;
    case spv::OpFOrdLessThan: return x < y;
    case spv::OpFOrdLessThanEqual: return x <= y;
    case spv::OpFOrdGreaterThan: return x > y;
    case spv::OpFOrdGreaterThanEqual: return x >= y;
    default: return std::nullopt;
  }
}

// Whether it starts by loading a variable, comparing that, and leaving if that is false.
bool starts_with_test(const Sequence& body) {
  if (body.size() < counter_test_length || body[0].instruction.op != spv::OpLoad) return false;
  const Statement& exit = body[2];
  return exit.form == Statement::Form::branch &&
         exit.instruction.operands[0] == body[1].instruction.result && exit.parts[0].empty() &&
         exit.parts[1].size() == 1 && exit.parts[1][0].form == Statement::Form::leave;
}

}  // namespace

std::vector<Id> written_by(const Module& module, const Instruction& instruction) {
  std::span<const Id> pointers = instruction.operands;
  if (instruction.op == spv::OpStore) {
    pointers = pointers.first(1);
  } else if (instruction.op == spv::OpExtInst) {
    pointers = pointers.subspan(2);
  } else if (instruction.op != spv::OpFunctionCall) {
    return {};
  }
  std::vector<Id> variables;
  for (const Id each : pointers) {
    if (module.is_pointer(each)) variables.push_back(module.root_of(each));
  }
  return variables;
}

std::vector<Id> used_by(const Module& module, const Statement& statement) {
  if (statement.form != Statement::Form::step) return {};
  const Instruction& instruction = statement.instruction;
  if (instruction.op == spv::OpLoad) return {module.root_of(instruction.operands[0])};
  return written_by(module, instruction);
}

std::optional<Counter> counter_of(const Module& module, std::span<const Statement> before,
                                  Statement& loop, std::int64_t most_turns) {
  if (!starts_with_test(loop.parts[0])) return std::nullopt;
  const Id variable = loop.parts[0][0].instruction.operands[0];
  const Instruction& declared = module.makers.at(variable);
  if (declared.op != spv::OpVariable || declared.operands[0] != spv::StorageClassFunction)
    return std::nullopt;

  Tally tally;
  add_up(module, loop, variable, tally);
  const auto step = std::ranges::find_if(loop.parts[1], [&](const Statement& each) {
    return each.instruction.op == spv::OpStore && each.instruction.operands[0] == variable;
  });
  if (tally.writes != 1 || step == loop.parts[1].end()) return std::nullopt;
  const Instruction& test = loop.parts[0][1].instruction;
  const Instruction& next = module.makers.at(step->instruction.operands[1]);
  const auto bound = constant_beside(module, test, variable);
  const auto stride = constant_beside(module, next, variable);

  auto value = start_of(module, before, variable);
  for (std::int64_t turns = 0; bound && stride && value && turns <= most_turns; ++turns) {
    const auto goes_on = evaluate(test.op, *value, *bound);
    if (!goes_on) break;
    if (*goes_on == 0) return Counter{variable, turns, &*step, tally.uses + 1};
    value = evaluate(next.op, *value, *stride);
  }
  return std::nullopt;
}

}  // namespace spindrift::language
