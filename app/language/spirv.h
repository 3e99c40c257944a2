// A SPIR-V module, read as far as the emitter needs.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#define SPV_ENABLE_UTILITY_CODE
#include <spirv/unified1/spirv.hpp>

namespace spindrift::language {

using spv::Id;

struct Instruction {
  spv::Op op;
  Id type = 0, result = 0;
  std::vector<std::uint32_t> operands{};
  int line = 0;
};

// What a value is made of. Signed or not, integers are all the same.
enum class Kind { real, whole, truth };

struct DataType {
  // A matrix is an array of its columns.
  enum class Form { nothing, scalar, vector, array, structure };

  Form form = Form::nothing;
  Kind kind = Kind::real;  // Of a scalar.
  bool is_signed = false;
  std::vector<Id> members{};  // A vector or an array has one, `count` times.
  std::vector<std::string> member_names{};
  std::uint32_t count = 0;
  std::int64_t scalars = 0;

  [[nodiscard]] Id member(std::uint32_t index) const {
    return members.at(form == Form::structure ? index : 0);
  }
};

struct Function {
  Instruction header;
  std::vector<Instruction> parameters{}, variables{};
  Id first_block = 0;
};

// A pointer's type counts as that of what it points to.
struct Module {
  // Throws Mistake for a type that a kernel cannot have.
  explicit Module(std::span<const std::uint32_t> words);

  [[nodiscard]] const DataType& type_of(Id value) const { return types.at(makers.at(value).type); }
  [[nodiscard]] bool is_pointer(Id value) const { return pointees.contains(value); }
  // As the user wrote it, or empty.
  [[nodiscard]] std::string name_of(Id id) const;
  // How many scalars come before that member.
  [[nodiscard]] std::int64_t offset_of(const DataType& type, std::uint32_t member) const;
  // The kind of each scalar in turn.
  [[nodiscard]] std::vector<Kind> kinds_of(Id type) const;
  // The variable that a pointer leads into.
  [[nodiscard]] Id root_of(Id pointer) const;

  std::map<Id, DataType> types;
  std::map<Id, Instruction> makers;  // Of every value.
  std::map<Id, Id> pointees;         // Each pointer, and what it was derived from.
  std::map<Id, std::string> names;
  std::map<Id, Function> functions;
  std::map<Id, std::vector<Instruction>> blocks;
  std::vector<Id> globals;
  Id main = 0;
};

}  // namespace spindrift::language
