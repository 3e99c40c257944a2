// Ties a struct's members to parameters.
//
// A struct of parameters has its defaults as initialisers and one function, `describe(Binder&)`.
// Running that function once builds the schema; running it again loads the struct from settings, by
// key. So any struct that describes some of a scene's keys can be loaded from it, in any order.
#pragma once

#include <glm/glm.hpp>
#include <optional>
#include <type_traits>
#include <vector>

#include "params/parameter.h"
#include "params/user_kernel.h"

namespace spindrift {

struct Section {
  std::string key;
  std::string title;
  std::size_t first = 0, end = 0;  // Its parameters' indices.
  // If it is optional, the parameter that says whether it is there. It lies before `first`.
  std::optional<std::size_t> presence{};
  bool leads = false;  // Whether the panel shows it above any layers.
};

// A position among the parameters that the mouse can drag.
struct Gizmo {
  std::size_t parameter;
  glm::dvec3 position;
  double radius;
};

// What follows from a scene's present values.
struct Inspection {
  std::vector<bool> relevant;  // Whether each parameter has any effect.
  std::vector<Gizmo> gizmos;
};

class Binder;

struct Schema {
  std::string_view scene;
  void (*describe)(Binder& binder);
  std::vector<Section> sections{};
  std::vector<Parameter> parameters{};
  std::optional<Role> kernel_role{};  // The function that it calls in a user's kernel, if any.

  // By its exact key.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view key) const;
  // Null for a parameter that only says whether a section is there.
  [[nodiscard]] const Section* section_of(std::size_t index) const;
  // Ignores letter case. Throws InputError, listing the keys that come closest.
  [[nodiscard]] std::size_t index_of(std::string_view key) const;
};

class Binder {
 public:
  struct Text {
    std::string_view name, label, help;
    std::string_view axes{};  // A letter for each number. Three or four are x, y, z and w.
  };

  // Adds each member to a schema.
  explicit Binder(Schema& schema) : schema_(&schema), built_(&schema) {}
  // Copies values into the members.
  Binder(const Schema& schema, std::span<const Value> values, const UserKernel& kernel,
         Inspection* inspection = nullptr)
      : schema_(&schema), from_(values), kernel_from_(&kernel), inspection_(inspection) {}
  // Or from them.
  struct Store {
    std::span<Value> values;
    UserKernel* kernel;
  };
  Binder(const Schema& schema, Store store) : schema_(&schema), to_(store) {}

  // Sections that follow one another may share a key.
  void section(std::string_view key, std::string_view title);
  void leading_section(std::string_view key, std::string_view title);
  // One that is there only once a key in it has been set. If this returns false, its members keep
  // their defaults, and need not be described.
  bool optional_section(std::string_view key, std::string_view title, bool& present);

  // Says whether the parameters that follow have any effect, given those before them.
  void only_if(bool condition) { relevant_ = condition; }
  void always() { relevant_ = true; }
  // Overrides both, until it is turned off.
  void ignore_what_follows(bool on) { ignored_ = on; }
  [[nodiscard]] bool is_ignoring() const { return ignored_; }

  // These are of the last parameter, or of so many. Both refuse keyframes.
  void restarts_the_scene(std::size_t count = 1) {
    refuse_keys("a change restarts the scene", count);
  }
  void sets_the_size() { refuse_keys("it sets the size of the scene's buffers", 1); }
  [[nodiscard]] std::size_t parameters_so_far() const { return schema_->parameters.size(); }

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

  // The section's "position", which has a ring in the picture while it has any effect.
  void position(glm::dvec3& member, double radius = 0);

  void text(Text text, std::string& member) { exchange_text(text, Type::text, member); }
  // In a scene file it is relative to that file.
  void path(Text text, Path& member);
  void colours(Text text, std::string& member) { exchange_text(text, Type::colours, member); }
  // When a name changes or goes, the references to it follow.
  void name(Text text, std::string& member) { exchange_text(text, Type::name, member); }
  void reference(Text text, std::string& member) { exchange_text(text, Type::reference, member); }

 private:
  void refuse_keys(std::string_view reason, std::size_t count);
  void exchange(Text text, Type type, int components, Range range, Choices choices, Value& value);
  void exchange_text(Text text, Type type, std::string& member);
  // Throws if the scene lacks it.
  std::size_t index_of(std::string_view name);

  const Schema* schema_;
  Schema* built_ = nullptr;
  std::span<const Value> from_;
  const UserKernel* kernel_from_ = nullptr;
  Inspection* inspection_ = nullptr;
  Store to_{};
  std::string section_;
  std::size_t next_ = 0;  // Where the next key most likely is.
  bool relevant_ = true, ignored_ = false;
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
