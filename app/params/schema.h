// Ties a struct's members to parameters.
//
// A struct of parameters has its defaults as initialisers and one function, `describe(Binder&)`.
// Running that function once builds the schema; running it again loads the struct from settings.
#pragma once

#include <glm/glm.hpp>
#include <optional>
#include <type_traits>
#include <vector>

#include "params/kernel_file.h"
#include "params/parameter.h"

namespace spindrift {

struct Section {
  std::string key;
  std::string title;
  std::size_t first = 0, end = 0;  // Its parameters' indices.
  // If it is optional, the parameter that says whether it is there. It lies before `first`.
  std::optional<std::size_t> presence{};
};

class Binder;

struct Schema {
  std::string_view scene;
  void (*describe)(Binder& binder);
  std::vector<Section> sections{};
  std::vector<Parameter> parameters{};
  std::optional<Role> kernel_role{};  // The function that it calls in a user's kernel, if any.

  // Ignores letter case. Throws InputError, listing the keys that come closest.
  [[nodiscard]] std::size_t index_of(std::string_view key) const;
};

class Binder {
 public:
  struct Text {
    std::string_view name, label, help;
  };

  // Adds each member to a schema.
  explicit Binder(Schema& schema) : schema_(&schema) {}
  // Copies values into the members, or from them.
  enum class Direction { load, store };
  Binder(std::span<Value> values, UserKernel& kernel, Direction direction)
      : values_(values), kernel_(&kernel), direction_(direction) {}

  // Sections that follow one another may share a key.
  void section(std::string_view key, std::string_view title);
  // One that is there only once a key in it has been set.
  void optional_section(std::string_view key, std::string_view title, bool& present);

  // Says whether the parameters that follow have any effect, given those before them.
  void only_if(bool condition) { relevant_ = condition; }
  void always() { relevant_ = true; }
  // Overrides both, until it is turned off.
  void ignore_what_follows(bool on) { ignored_ = on; }
  // While loading, collects that answer for each parameter.
  void report_relevance(std::vector<bool>& into) { relevance_ = &into; }

  void user_kernel(Role role, UserKernel& member);

  template <class Number>
  void number(Text text, Number& member, Range range) {
    glm::vec<1, Number> vector(member);
    numbers(text, vector, range);
    member = vector.x;
  }

  template <glm::length_t size, class Number>
  void numbers(Text text, glm::vec<size, Number>& member, Range range) {
    Value value{};
    for (int i = 0; i < size; ++i) value.at(i) = static_cast<double>(member[i]);
    exchange(text, std::is_integral_v<Number> ? Type::integer : Type::real, size, range, {}, value);
    for (int i = 0; i < size; ++i) member[i] = static_cast<Number>(value.at(i));
  }

  // The member, usually an enum, is an index into `choices`.
  template <class Index>
  void choice(Text text, Index& member, Choices choices) {
    Value value{static_cast<double>(static_cast<int>(member))};
    exchange(text, Type::choice, 1, {0, static_cast<double>(choices.size() - 1)}, choices, value);
    member = static_cast<Index>(static_cast<int>(value[0]));
  }

 private:
  void exchange(Text text, Type type, int components, Range range, Choices choices, Value& value);

  Schema* schema_ = nullptr;
  std::span<Value> values_;
  UserKernel* kernel_ = nullptr;
  Direction direction_ = Direction::load;
  std::size_t next_ = 0;
  bool relevant_ = true, ignored_ = false;
  std::vector<bool>* relevance_ = nullptr;
};

template <class Params>
const Schema& schema_of() {
  static const Schema schema = [] {
    Schema built{Params::scene, [](Binder& each) { Params().describe(each); }};
    Binder binder(built);
    built.describe(binder);
    return built;
  }();
  return schema;
}

}  // namespace spindrift
