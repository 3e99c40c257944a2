// Writes the code that declares, loads and stores variables. It is the one place that clamps
// indices.
//
// Variables keep their shapes and their names, so that a debugger can show them.
#pragma once

#include <functional>
#include <set>

#include "language/code.h"

namespace spindrift::language {

// Where a pointer leads.
struct Place {
  std::string path;
  Id type;
  // The name that each index has in `path`, and its value.
  std::vector<std::pair<std::string, std::string>> indices{};
  std::optional<Scalar> component{};  // Which one of the vector at `path`, if that varies.
  std::optional<Scalar> entry{};      // Where it starts, if `path` is a constant table.
};

class Memory {
 public:
  Memory(const Module& module, Code& code) : module_(module), code_(code) {}

  // The first time, a struct is declared for it.
  const std::string& name_of_type(Id type);
  Place table(Id type, const Scalars& values);
  // Types and tables, which must come before the code.
  [[nodiscard]] const std::string& declarations() const { return declarations_; }

  Place within(Place whole, const Scalar& index);
  Scalars load(const Place& place);
  // If it is masked, only for the items that are on.
  void store(const Place& place, const Scalars& value, bool masked);
  void clear(const std::string& path, Id type);

 private:
  struct Leaf {
    std::string path;
    const DataType* type;
  };

  [[nodiscard]] std::string member_path(const DataType& type, std::uint32_t index) const;
  void add_leaves(const std::string& path, Id type, std::vector<Leaf>& leaves) const;
  Scalars load_leaves(const Place& place);
  Scalars look_up(const Place& place);
  void at_indices(const Place& place, const std::function<void()>& body);

  const Module& module_;
  Code& code_;
  std::map<Id, std::string> type_names_;
  std::string declarations_;
};

// A name of the user's, made safe in every language.
std::string user_name(std::string_view name);

}  // namespace spindrift::language
