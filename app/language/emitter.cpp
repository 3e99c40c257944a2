#include "language/emitter.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>

#include "language/analysis.h"
#include "language/arithmetic.h"
#include "language/control_flow.h"
#include "language/memory.h"
#include "language/mistakes.h"

namespace spindrift::language {
namespace {

// Above this, even loops that are sure to end could take more turns than Mesa's software renderer
// allows.
constexpr std::int64_t dearest_unchecked = 1 << 16;
// With room for the kernel around it. See kernels/user/lanes.h.
constexpr std::int64_t deepest_in_software = 60;

class Emitter {
 public:
  Emitter(const Module& module, const Analysis& analysis, Flow flow)
      : module_(module), analysis_(analysis), flow_(flow) {
    for (const auto& [variable, constant] : analysis.tables) places_[variable] = table_of(constant);
    for (const Id global : analysis.routines.back().globals) {
      const Place& place = add_variable(module.makers.at(global), true);
      code_.say("GLOBAL({}, {})", memory_.name_of_type(place.type), names_.at(global));
    }
    for (const Routine& routine : analysis.routines) write_function(routine);
  }

  [[nodiscard]] std::string text() const { return memory_.declarations() + code_.text(); }
  [[nodiscard]] std::size_t digest() const {
    return code_.digest() ^ std::hash<std::string>()(memory_.declarations());
  }

 private:
  const std::string& name(Id id) {
    const std::string stem = user_name(module_.name_of(id));
    // A digit keeps it apart from the user's own names, which cannot start with one.
    const int earlier = taken_[stem]++;
    return names_[id] = earlier == 0 ? stem
                                     : formatted("user_{}{}", earlier + 1,
                                                 stem.substr(stem.size() > 1 ? 5 : 0));
  }

  const Place& add_variable(const Instruction& variable, bool is_reference) {
    const std::string& own = name(variable.result);
    return places_[variable.result] = {is_reference ? formatted("AT({})", own) : own,
                                       variable.type};
  }

  Place table_of(Id constant) {
    const auto known = tables_.find(constant);
    if (known != tables_.end()) return known->second;
    return tables_[constant] = memory_.table(module_.makers.at(constant).type, value(constant));
  }

  // A variable of the emitter's own, which starts with that value.
  Place temporary(Id type, const Scalars& initial) {
    const Place place{code_.new_name("held"), type};
    code_.say("{} {};", memory_.name_of_type(type), place.path);
    memory_.store(place, initial, false);
    return place;
  }

  [[nodiscard]] Scalars zeros(Id type) const {
    Scalars all;
    for (const Kind kind : module_.kinds_of(type)) all.push_back(Scalar::constant(kind, 0));
    return all;
  }

  const Scalars& value(Id id) {
    if (const auto known = values_.find(id); known != values_.end()) return known->second;
    const Instruction& maker = module_.makers.at(id);
    if (maker.op == spv::OpConstantComposite) return values_[id] = joined(maker.operands);
    if (maker.op != spv::OpConstant && maker.op != spv::OpConstantTrue)
      return values_[id] = zeros(maker.type);
    return values_[id] = {Scalar::constant(module_.type_of(id).kind,
                                           maker.op == spv::OpConstant ? maker.operands[0] : 1)};
  }

  Scalars joined(std::span<const Id> parts) {
    Scalars all;
    for (const Id part : parts) std::ranges::copy(value(part), std::back_inserter(all));
    return all;
  }

  void write_header(const Routine& routine) {
    const Instruction& header = routine.function->header;
    const bool is_main = header.result == module_.main;
    std::string parameters;
    for (const Instruction& each : routine.function->parameters) {
      const bool is_reference = module_.is_pointer(each.result);
      add_variable(each, is_reference);
      const std::string& type = memory_.name_of_type(each.type);
      parameters += is_reference ? formatted(", REFERENCE({}, {})", type, names_.at(each.result))
                                 : formatted(", {} {}", type, names_.at(each.result));
    }
    std::string made;
    for (const Id global : routine.globals) {
      append(is_main ? made : parameters, " {}({}, {})", is_main ? "MAKE_GLOBAL" : "TAKES",
             memory_.name_of_type(places_.at(global).type), names_.at(global));
    }
    code_.move_to(header.line);
    code_.say("USER_FUNCTION {} {}(Bool on{} TAKES(Call, call)) {{{}",
              memory_.name_of_type(header.type),
              is_main ? "run_user_code" : names_.at(header.result), parameters, made);
    if (!is_main) return;
    for (const Id global : routine.globals)
      memory_.clear(places_.at(global).path, places_.at(global).type);
  }

  void write_function(const Routine& routine) {
    const Function& function = *routine.function;
    name(function.header.result);
    const auto outer_names = taken_;
    write_header(routine);
    for (const Instruction& each : function.parameters) {
      if (!module_.is_pointer(each.result))
        values_[each.result] = memory_.load(places_.at(each.result));
    }
    for (const auto variables : {std::span(function.variables), std::span(routine.body.phis)}) {
      for (const Instruction& each : variables) {
        if (analysis_.tables.contains(each.result)) continue;
        const Place& place = add_variable(each, false);
        code_.say("{} {};", memory_.name_of_type(each.type), place.path);
        if (!routine.set_before_use.contains(each.result)) memory_.clear(place.path, each.type);
      }
    }

    const Id type = function.header.type;
    const Place result =
        module_.types.at(type).scalars > 0 ? temporary(type, zeros(type)) : Place{"", type};
    // If the only return is at the end, no item has a result to lose.
    bool has_returned = false;
    const auto keep_result = [&](const Instruction& finish) {
      const bool masked =
          flow_ == Flow::masked && (std::exchange(has_returned, true) ||
                                    &finish != &routine.body.statements.back().instruction);
      if (finish.op == spv::OpReturnValue) memory_.store(result, value(finish.operands[0]), masked);
      return result.path;
    };
    write_statements(code_, flow_,
                     {[this](const Statement& step) { write_step(step); },
                      [this](Id scalar) { return value(scalar)[0].text; }, keep_result},
                     routine.body.statements);
    code_.say("return {}; }}", result.path);
    taken_ = outer_names;
  }

  void write_step(const Statement& step) {
    const Instruction& instruction = step.instruction;
    const std::span<const Id> operands = instruction.operands;
    if (instruction.op == spv::OpStore) {
      memory_.store(places_.at(operands[0]), value(operands[1]),
                    flow_ == Flow::masked && !step.is_unmasked);
    } else if (instruction.op == spv::OpAccessChain) {
      Place place = places_.at(operands[0]);
      for (const Id index : operands.subspan(1))
        place = memory_.within(std::move(place), value(index)[0]);
      places_[instruction.result] = std::move(place);
    } else {
      Scalars result = evaluate(instruction);
      values_[instruction.result] = std::move(result);
    }
  }

  // Where a member starts among its whole's scalars.
  [[nodiscard]] std::ptrdiff_t offset_in(Id whole, std::span<const std::uint32_t> path) const {
    std::ptrdiff_t offset = 0;
    for (const DataType* type = &module_.type_of(whole); const std::uint32_t index : path) {
      offset += module_.offset_of(*type, index);
      type = &module_.types.at(type->member(index));
    }
    return offset;
  }

  Scalars evaluate(const Instruction& instruction) {
    const std::span<const Id> operands = instruction.operands;
    switch (instruction.op) {
      case spv::OpLoad: return memory_.load(places_.at(operands[0]));
      case spv::OpPhi: return memory_.load(places_.at(instruction.result));
      case spv::OpUndef: return zeros(instruction.type);
      case spv::OpFunctionCall: return call(instruction);
      case spv::OpCompositeConstruct: return joined(operands);
      case spv::OpCompositeExtract: {
        const auto first = value(operands[0]).begin() + offset_in(operands[0], operands.subspan(1));
        return {first, first + module_.types.at(instruction.type).scalars};
      }
      case spv::OpCompositeInsert: {
        Scalars whole = value(operands[1]);
        std::ranges::copy(value(operands[0]),
                          whole.begin() + offset_in(operands[1], operands.subspan(2)));
        return whole;
      }
      case spv::OpVectorShuffle: {
        const Scalars both = joined(operands.first(2));
        Scalars picked;
        for (const std::uint32_t index : operands.subspan(2)) picked.push_back(both.at(index));
        return picked;
      }
      case spv::OpVectorExtractDynamic: {
        const Place vector = temporary(module_.makers.at(operands[0]).type, value(operands[0]));
        return memory_.load(memory_.within(vector, value(operands[1])[0]));
      }
      default: return arithmetic(instruction);
    }
  }

  Scalars arithmetic(const Instruction& instruction) {
    std::span<const Id> operands = instruction.operands;
    const DataType& type = module_.types.at(instruction.type);
    Operation operation{.op = instruction.op,
                        .kinds = module_.kinds_of(instruction.type),
                        .columns = type.form == DataType::Form::array ? type.count : 0};
    if (instruction.op == spv::OpExtInst) {
      operation.extended = operands[1];
      operands = operands.subspan(2);
    }
    // It gives its second result through a pointer.
    const bool is_modf = operation.extended == GLSLstd450Modf;
    if (is_modf) {
      operation.extended = GLSLstd450ModfStruct;
      operation.kinds.resize(2 * type.scalars, Kind::real);
    }
    for (const Id each : operands.first(is_modf ? 1 : operands.size()))
      operation.operands.push_back(value(each));
    std::optional<Scalars> result = calculate(code_, operation);
    if (!result) throw Mistake(instruction.line, "this is a part of GLSL that kernels do not have");
    if (is_modf) {
      memory_.store(places_.at(operands[1]), {result->begin() + type.scalars, result->end()},
                    flow_ == Flow::masked);
      result->erase(result->begin() + type.scalars, result->end());
    }
    return *result;
  }

  Scalars call(const Instruction& instruction) {
    const Id callee = instruction.operands[0];
    if (module_.name_of(callee).starts_with(intrinsic_prefix)) return call_intrinsic(instruction);
    std::string arguments;
    for (const Id each : std::span(instruction.operands).subspan(1)) {
      arguments += module_.is_pointer(each)
                       ? formatted(", ADDRESS({})", places_.at(each).path)
                       : ", " + temporary(module_.makers.at(each).type, value(each)).path;
    }
    for (const Id global : analysis_.routines[analysis_.places.at(callee)].globals)
      append(arguments, " GIVES({})", names_.at(global));
    const std::string text = formatted("{}(on{} GIVES(call))", names_.at(callee), arguments);
    if (module_.types.at(instruction.type).scalars == 0) {
      code_.say("{};", text);
      return {};
    }
    const Place result{code_.new_name("held"), instruction.type};
    code_.say("const {} {} = {};", memory_.name_of_type(result.type), result.path, text);
    return memory_.load(result);
  }

  // It takes scalars, and a whole constant as a plain number. It gives one scalar, or a Float4.
  Scalars call_intrinsic(const Instruction& instruction) {
    const Scalars given = joined(std::span(instruction.operands).subspan(1));
    const std::vector<Kind> kinds = module_.kinds_of(instruction.type);
    std::vector<std::string> arguments;
    for (const Scalar& each : given) {
      const bool is_whole = each.kind == Kind::whole;
      // An item that is off may have any index.
      const bool is_index = is_whole && flow_ == Flow::masked && !kinds.empty();
      arguments.push_back(is_whole && arguments.empty() ? std::to_string(each.bits.value())
                          : is_index ? formatted("select(on, {}, Uint(0u))", each.text)
                                     : each.text);
    }
    const std::string text =
        formatted("{}({})", module_.name_of(instruction.operands[0]), join(arguments, ", "));
    if (kinds.size() == 1) return {code_.let(kinds[0], "{}", text)};
    const std::string four = code_.new_name("held");
    code_.say("{}{};", kinds.empty() ? "" : formatted("const Float4 {} = ", four), text);
    Scalars result;
    for (const Kind kind : kinds)
      result.push_back({kind, formatted("{}.{}", four, "xyzw"[result.size()])});
    return result;
  }

  const Module& module_;
  const Analysis& analysis_;
  Flow flow_;
  Code code_;
  Memory memory_{module_, code_};
  std::map<Id, Scalars> values_;
  std::map<Id, Place> places_, tables_;
  std::map<Id, std::string> names_;
  std::map<std::string, int> taken_;
};

}  // namespace

Program emit(std::span<const std::uint32_t> spirv, Surroundings surroundings) {
  const Module module(spirv);
  const Analysis analysis(module);
  const Effects& effects = analysis.routines.back().effects;
  if (effects.has_derivative && !surroundings.has_pixels)
    throw Mistake(analysis.derivative_line, "only a shader has pixels to take a derivative across");

  Program program{.cost = effects.cost,
                  .may_stop = effects.may_stop || effects.cost > dearest_unchecked};
  program.code = formatted(
      "#define MAY_STOP {:d}\n#define USES_DERIVATIVES {:d}\n#define OWN_WORDS {}\n"
      "#define IS_DEEP {:d}\n",
      program.may_stop, effects.has_derivative, surroundings.own_words,
      effects.depth > deepest_in_software);
  for (const std::string& name : analysis.intrinsics)
    append(program.code, "// It calls {}\n", name);
  const Emitter masked(module, analysis, Flow::masked);
  program.digest = masked.digest();
  program.code += effects.has_derivative
                      ? formatted("\n{}\n", masked.text())
                      : formatted("\n#if LANES > 1 || IS_FLATTENED\n{}\n#else\n{}\n#endif\n",
                                  masked.text(), Emitter(module, analysis, Flow::direct).text());
  return program;
}

}  // namespace spindrift::language
