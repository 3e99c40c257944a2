#include "language/spirv.h"

#include <algorithm>

#include "language/mistakes.h"

namespace spindrift::language {
namespace {

// The most in one array or struct. Only a constant table can be as large.
constexpr std::int64_t most_scalars = 1 << 16;

std::string string_at(std::span<const std::uint32_t> words) {
  return reinterpret_cast<const char*>(words.data());
}

class ModuleReader {
 public:
  explicit ModuleReader(Module& module) : module_(module) {}

  void read(spv::Op op, std::span<const std::uint32_t> words) {
    bool has_result = false;
    bool has_type = false;
    spv::HasResultAndType(op, &has_result, &has_type);
    Instruction next{.op = op, .line = line_};
    auto word = words.begin();
    if (has_type) next.type = *word++;
    if (has_result) next.result = *word++;
    next.operands.assign(word, words.end());
    if (has_type) add_value(next);
    if (op >= spv::OpTypeVoid && op <= spv::OpTypeFunction) return add_type(next);

    const std::span<const std::uint32_t> operands = next.operands;
    switch (op) {
      case spv::OpLine: line_ = static_cast<int>(operands[1]); break;
      case spv::OpEntryPoint: module_.main = operands[1]; break;
      case spv::OpName: module_.names[operands[0]] = string_at(operands.subspan(1)); break;
      case spv::OpMemberName:
        member_names_[operands[0]].push_back(string_at(operands.subspan(2)));
        break;
      case spv::OpFunction: function_ = &(module_.functions[next.result] = {next}); break;
      case spv::OpFunctionParameter: function_->parameters.push_back(next); break;
      case spv::OpVariable: add_variable(next); break;
      case spv::OpLabel:
        if (function_->first_block == 0) function_->first_block = next.result;
        block_ = &module_.blocks[next.result];
        break;
      case spv::OpFunctionEnd: block_ = nullptr; break;
      default:
        if (block_ != nullptr && op != spv::OpNoLine) block_->push_back(next);
    }
  }

 private:
  void add_value(Instruction& value) {
    if (const auto pointer = pointers_.find(value.type); pointer != pointers_.end()) {
      value.type = pointer->second;
      module_.pointees[value.result] = value.op == spv::OpAccessChain ? value.operands[0] : 0;
    }
    module_.makers.emplace(value.result, value);
  }

  void add_variable(const Instruction& variable) {
    if (variable.operands[0] == spv::StorageClassFunction)
      return function_->variables.push_back(variable);
    if (variable.operands[0] != spv::StorageClassPrivate) {
      throw Mistake(0, "a kernel has no input or output such as {}",
                    module_.name_of(variable.result));
    }
    module_.globals.push_back(variable.result);
  }

  void add_type(const Instruction& declared) {
    using enum DataType::Form;
    const std::vector<std::uint32_t>& operands = declared.operands;
    DataType type;
    switch (declared.op) {
      case spv::OpTypeVoid:
      case spv::OpTypeFunction: break;
      case spv::OpTypePointer: pointers_[declared.result] = operands[1]; break;
      case spv::OpTypeBool: type = {scalar, Kind::truth}; break;
      case spv::OpTypeInt: type = {scalar, Kind::whole, operands[1] != 0}; break;
      case spv::OpTypeFloat:
        if (operands[0] != 32) throw Mistake(0, "a kernel has floats, and no doubles");
        type = {scalar};
        break;
      case spv::OpTypeVector:
      case spv::OpTypeMatrix:
        type = {.form = declared.op == spv::OpTypeVector ? vector : array,
                .members = {operands[0]},
                .count = operands[1]};
        break;
      case spv::OpTypeArray:
        type = {.form = array,
                .members = {operands[0]},
                .count = module_.makers.at(operands[1]).operands.at(0)};
        break;
      case spv::OpTypeStruct:
        type = {.form = structure,
                .members = operands,
                .member_names = member_names_[declared.result],
                .count = static_cast<std::uint32_t>(operands.size())};
        break;
      default: throw Mistake(0, "the only samplers are iChannel0 to iChannel3");
    }
    type.scalars = type.form == scalar ? 1 : module_.offset_of(type, type.count);
    if (type.scalars > most_scalars)
      throw Mistake(0, "an array holds up to {} numbers", most_scalars);
    module_.types[declared.result] = std::move(type);
  }

  Module& module_;
  std::map<Id, Id> pointers_;
  std::map<Id, std::vector<std::string>> member_names_;
  Function* function_ = nullptr;
  std::vector<Instruction>* block_ = nullptr;
  int line_ = 0;
};

}  // namespace

Module::Module(std::span<const std::uint32_t> words) {
  constexpr std::size_t header_words = 5;
  ModuleReader reader(*this);
  for (words = words.subspan(header_words); !words.empty(); words = words.subspan(words[0] >> 16))
    reader.read(static_cast<spv::Op>(words[0] & 0xFFFF), words.subspan(1, (words[0] >> 16) - 1));
}

std::string Module::name_of(Id id) const {
  const auto found = names.find(id);
  // A function's has its parameters' types after it.
  return found != names.end() ? found->second.substr(0, found->second.find('(')) : "";
}

std::int64_t Module::offset_of(const DataType& type, std::uint32_t member) const {
  if (member == 0) return 0;
  if (type.form != DataType::Form::structure) return member * types.at(type.member(0)).scalars;
  std::int64_t offset = 0;
  for (const Id each : std::span(type.members).first(member)) offset += types.at(each).scalars;
  return offset;
}

std::vector<Kind> Module::kinds_of(Id type) const {
  const DataType& whole = types.at(type);
  if (whole.form == DataType::Form::scalar) return {whole.kind};
  std::vector<Kind> kinds;
  for (std::uint32_t i = 0; i < whole.count; ++i)
    std::ranges::copy(kinds_of(whole.member(i)), std::back_inserter(kinds));
  return kinds;
}

Id Module::root_of(Id pointer) const {
  while (pointees.at(pointer) != 0) pointer = pointees.at(pointer);
  return pointer;
}

}  // namespace spindrift::language
