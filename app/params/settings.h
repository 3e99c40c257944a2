// A scene and the value of each of its parameters: all that a scene file holds.
#pragma once

#include "params/schema.h"

namespace spindrift {

class Settings {
 public:
  // Every parameter at its default.
  explicit Settings(const Schema& schema);

  // Values outside a parameter's range are brought back into it.
  template <class Params>
  static Settings from(Params params) {
    Settings settings(schema_of<Params>());
    Binder binder(settings.values_, Binder::Direction::store);
    params.describe(binder);
    for (std::size_t i = 0; i < settings.values_.size(); ++i) settings.set(i, settings[i]);
    return settings;
  }

  // `Params` must be the struct that this scene's schema came from.
  template <class Params>
  [[nodiscard]] Params as() const {
    Params params;
    std::vector<Value> values = values_;
    Binder binder(values, Binder::Direction::load);
    params.describe(binder);
    return params;
  }

  [[nodiscard]] const Schema& schema() const { return *schema_; }
  [[nodiscard]] const Value& operator[](std::size_t index) const { return values_.at(index); }

  // Brings the value into range.
  void set(std::size_t index, Value value);
  // Throws InputError for an unknown key or a value that is not allowed.
  void set(std::string_view key, std::string_view text);
  // The same, from "key=value".
  void assign(std::string_view assignment);

  bool operator==(const Settings&) const = default;

 private:
  const Schema* schema_;
  std::vector<Value> values_;
};

// What differs in `after`, each as "key=value"; or just "scene=name" if that does.
std::vector<std::string> changes(const Settings& before, const Settings& after);

}  // namespace spindrift
