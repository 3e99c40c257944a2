// A scene and the value of each of its parameters: all that a scene file holds.
#pragma once

#include "params/schema.h"

namespace spindrift {

class Settings {
 public:
  // Every parameter at its default.
  explicit Settings(const Schema& schema);

  template <class Params>
  static Settings from(Params params) {
    return Settings(schema_of<Params>()).with(std::move(params));
  }

  // In these two, `Params` is the struct that the schema came from, or the part of it that is
  // described first. Values outside a parameter's range are brought back into it.
  template <class Params>
  [[nodiscard]] Settings with(Params params) const {
    Settings settings = *this;
    Binder binder(settings.values_, settings.kernel_, Binder::Direction::store);
    params.describe(binder);
    for (std::size_t i = 0; i < values_.size(); ++i) settings.set(i, settings[i]);
    return settings;
  }

  template <class Params>
  [[nodiscard]] Params as() const {
    Params params;
    Settings copy = *this;
    Binder binder(copy.values_, copy.kernel_, Binder::Direction::load);
    params.describe(binder);
    return params;
  }

  [[nodiscard]] const Schema& schema() const { return *schema_; }
  [[nodiscard]] const Value& operator[](std::size_t index) const { return values_.at(index); }

  [[nodiscard]] bool has(const Section& section) const {
    return !section.presence || values_[*section.presence][0] != 0;
  }
  // Whether each parameter has any effect.
  [[nodiscard]] std::vector<bool> relevance() const;

  // Brings the value into range.
  void set(std::size_t index, Value value);
  // Throws InputError for an unknown key or a value that is not allowed.
  void set(std::string_view key, std::string_view text);
  // The same, from "key=value".
  void assign(std::string_view assignment);

  [[nodiscard]] const UserKernel& kernel() const { return kernel_; }
  [[nodiscard]] UserKernel& kernel() { return kernel_; }
  // Keeps the values of its parameters. Null detaches. Throws InputError if the scene cannot use
  // it.
  void attach(std::shared_ptr<const KernelFile> file);

  bool operator==(const Settings&) const = default;

 private:
  const Schema* schema_;
  std::vector<Value> values_;
  UserKernel kernel_;
};

// The key and the value of "key=value". Throws InputError.
std::pair<std::string_view, std::string_view> sides_of(std::string_view assignment);

// What differs in `after`, each as "key=value"; or just "scene=name" if that does.
std::vector<std::string> changes(const Settings& before, const Settings& after);

}  // namespace spindrift
