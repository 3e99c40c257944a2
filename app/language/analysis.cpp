#include "language/analysis.h"

#include <algorithm>

#include "language/counted_loops.h"
#include "language/mistakes.h"

namespace spindrift::language {
namespace {

// A loop that costs more than this in all is charged turn by turn, as if it might not end.
constexpr std::int64_t dearest_counted_loop = 1 << 15;
// GPUs write out every call, and their compilers would take minutes over more.
constexpr std::int64_t largest_program = 1 << 21;
constexpr std::size_t deepest_calls = 64;
// Mesa's software renderer silently gets loops wrong that are over 80 deep.
constexpr int deepest_loops = 48;
// Each item has its own copy of these, on a stack.
constexpr std::int64_t most_in_arrays = 8192;

// In additions for each scalar, roughly.
std::int64_t weight_of(spv::Op op) {
  switch (op) {
    case spv::OpLoad:
    case spv::OpAccessChain:
    case spv::OpCompositeConstruct:
    case spv::OpCompositeExtract:
    case spv::OpCompositeInsert:
    case spv::OpVectorShuffle:
    case spv::OpFunctionCall: return 0;
    case spv::OpExtInst:
    case spv::OpFDiv:
    case spv::OpFMod: return 6;
    case spv::OpDot:
    case spv::OpMatrixTimesVector:
    case spv::OpVectorTimesMatrix:
    case spv::OpMatrixTimesMatrix: return 3;
    default: return 1;
  }
}

class Analyser {
 public:
  Analyser(const Module& module, Analysis& found) : module_(module), found_(found) {}

  const Routine& routine(Id id, std::size_t depth) {
    if (const auto known = found_.places.find(id); known != found_.places.end())
      return found_.routines[known->second];
    const Function& function = module_.functions.at(id);
    if (depth > deepest_calls)
      throw Mistake(function.header.line, "calls are over {} deep here", deepest_calls);
    Routine next{&function, body_of(module_, function)};
    find_scopes(next);
    next.effects = effects_of(next.body.statements, next, depth);
    next.effects.jumps = 0;
    if (next.effects.size > largest_program) {
      throw Mistake(function.header.line,
                    "with all its calls written out, {} is too large for a GPU",
                    module_.name_of(id));
    }
    for (const Instruction& variable : function.variables) count_arrays(variable.result);
    found_.places[id] = found_.routines.size();
    return found_.routines.emplace_back(std::move(next));
  }

  // glslang copies a constant array into a variable wherever it is indexed. A global that is never
  // changed after its initialiser is as good as a constant too.
  void find_tables() {
    std::map<Id, int> writes;
    for (const auto& [label, block] : module_.blocks) {
      const bool is_first = label == module_.functions.at(module_.main).first_block;
      for (const Instruction& each : block) {
        for (const Id written : written_by(module_, each)) ++writes[written];
        if (each.op != spv::OpStore ||
            module_.makers.at(each.operands[1]).op != spv::OpConstantComposite)
          continue;
        const Id variable = each.operands[0];
        const bool is_global = is_first && std::ranges::contains(module_.globals, variable);
        if ((is_global || module_.name_of(variable) == "indexable") &&
            module_.type_of(variable).scalars > 4)
          found_.tables[variable] = each.operands[1];
      }
    }
    std::erase_if(found_.tables, [&](const auto& table) { return writes[table.first] > 1; });
    for (const Id global : module_.globals) count_arrays(global);
  }

 private:
  void count_arrays(Id variable) {
    const std::int64_t scalars = module_.type_of(variable).scalars;
    if (scalars <= 64 || found_.tables.contains(variable)) return;
    in_arrays_ += scalars;
    if (in_arrays_ <= most_in_arrays) return;
    throw Mistake(0, "the arrays that are not const hold over {} numbers in all", most_in_arrays);
  }

  // Where a variable is first used, if it is given a whole value there and never used outside.
  struct Scope {
    const Sequence* home;
    int uses = 0;
  };

  void find_scopes(Routine& routine) {
    std::map<Id, Scope> scopes;
    std::vector<const Sequence*> open;
    note_uses(routine.body.statements, open, scopes);
    for (const Instruction& variable : routine.function->variables) {
      if (scopes[variable.result].home != nullptr) routine.set_before_use.insert(variable.result);
    }
    mark(routine.body.statements, routine, scopes);
  }

  void note_uses(const Sequence& sequence, std::vector<const Sequence*>& open,
                 std::map<Id, Scope>& scopes) {
    open.push_back(&sequence);
    for (const Statement& each : sequence) {
      for (const Id variable : used_by(module_, each)) {
        const bool is_set =
            each.instruction.op == spv::OpStore && each.instruction.operands[0] == variable;
        Scope& scope = scopes.try_emplace(variable, is_set ? &sequence : nullptr).first->second;
        if (!std::ranges::contains(open, scope.home)) scope.home = nullptr;
        ++scope.uses;
      }
      for (const Sequence& part : each.parts) note_uses(part, open, scopes);
    }
    open.pop_back();
  }

  // An item that is off at a variable's home has left it, and cannot come back without setting it.
  void mark(Sequence& sequence, const Routine& routine, std::map<Id, Scope>& scopes) {
    for (Statement& each : sequence) {
      const Id stored =
          each.instruction.op == spv::OpStore && module_.is_pointer(each.instruction.operands[0])
              ? module_.root_of(each.instruction.operands[0])
              : 0;
      each.is_unmasked |=
          routine.set_before_use.contains(stored) && scopes[stored].home == &sequence;
      for (Sequence& part : each.parts) mark(part, routine, scopes);
    }
    for (std::size_t i = 0; i < sequence.size(); ++i) {
      if (sequence[i].form != Statement::Form::loop) continue;
      const auto counter =
          counter_of(module_, std::span(sequence).first(i), sequence[i], dearest_counted_loop);
      if (!counter) continue;
      sequence[i].turns = counter->turns;
      counter->step->is_unmasked = scopes[counter->variable].uses == counter->uses;
    }
  }

  Effects effects_of(Sequence& sequence, Routine& routine, std::size_t depth) {
    Effects all;
    for (std::int64_t jumps = 0; Statement& each : sequence) {
      all += each.effects = effects_of(each, routine, depth);
      all.depth = std::max(all.depth, jumps + each.effects.depth);
      jumps += each.effects.jumps != 0 ? 1 : 0;
    }
    return all;
  }

  Effects effects_of(Statement& statement, Routine& routine, std::size_t depth) {
    using enum Statement::Form;
    Effects all{.cost = 1, .size = 1};
    std::int64_t dearest = 0;
    for (std::int64_t around = 1; Sequence& part : statement.parts) {
      const Effects own = effects_of(part, routine, depth);
      dearest = std::max(dearest, own.cost);
      all += own;
      all.depth = std::max(all.depth, (statement.form == choice ? ++around : around) + own.depth);
    }
    switch (statement.form) {
      case step: return effects_of_step(statement, routine, depth);
      case branch: all.cost = dearest + 1; break;
      case choice: all.jumps &= ~Effects::breaks; break;
      case leave: all.jumps = Effects::breaks; break;
      case go_round: all.jumps = Effects::continues; break;
      case finish: all.jumps = Effects::returns; break;
      case loop:
        all.jumps &= Effects::returns;
        if (++all.loop_depth > deepest_loops)
          throw Mistake(statement.instruction.line, "loops are over {} deep here", deepest_loops);
        statement.turn_cost = all.cost;
        if (statement.turns * all.cost > dearest_counted_loop) statement.turns = -1;
        all.cost *= std::max<std::int64_t>(statement.turns, 1);
        all.may_stop |= statement.turns < 0;
    }
    return all;
  }

  Effects effects_of_step(const Statement& statement, Routine& caller, std::size_t depth) {
    const Instruction& instruction = statement.instruction;
    for (const Id variable : used_by(module_, statement)) {
      if (std::ranges::contains(module_.globals, variable) && !found_.tables.contains(variable))
        caller.globals.insert(variable);
    }
    const std::int64_t scalars =
        instruction.type != 0 ? module_.types.at(instruction.type).scalars : 0;
    // Copying a large value is not free, as copying a vector is.
    const std::int64_t cost =
        scalars * weight_of(instruction.op) + (instruction.op == spv::OpLoad ? scalars / 8 : 0);
    Effects own{.cost = cost, .size = cost, .has_derivative = is_derivative(instruction.op)};
    if (own.has_derivative) found_.derivative_line = instruction.line;
    if (instruction.op != spv::OpFunctionCall) return own;

    const std::string name = module_.name_of(instruction.operands[0]);
    if (name.starts_with(intrinsic_prefix)) {
      found_.intrinsics.insert(name);
      const std::int64_t typical = name.ends_with('d') || name.ends_with("_curl") ? 200 : 10;
      return own += {.cost = typical, .size = typical};
    }
    const Routine& callee = routine(instruction.operands[0], depth + 1);
    caller.globals.insert(callee.globals.begin(), callee.globals.end());
    return own += callee.effects;
  }

  const Module& module_;
  Analysis& found_;
  std::int64_t in_arrays_ = 0;
};

}  // namespace

bool is_derivative(spv::Op op) { return op >= spv::OpDPdx && op <= spv::OpFwidthCoarse; }

Analysis::Analysis(const Module& module) {
  Analyser analyser(module, *this);
  analyser.find_tables();
  analyser.routine(module.main, 0);
}

}  // namespace spindrift::language
