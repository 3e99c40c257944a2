// A scene and the value of each of its parameters: all that a scene file holds.
#pragma once

#include "params/animation.h"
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

  // In these two, `Params` is any struct whose keys the scene has. Values outside a parameter's
  // range are brought back into it.
  template <class Params>
  [[nodiscard]] Settings with(Params params) const {
    Settings settings = *this;
    Binder binder(*schema_, {settings.values_, &settings.kernel_});
    params.describe(binder);
    settings.drop_loose_references();
    return settings;
  }

  template <class Params>
  [[nodiscard]] Params as() const {
    Params params;
    Binder binder(*schema_, values_, kernel_);
    params.describe(binder);
    return params;
  }

  [[nodiscard]] const Schema& schema() const { return *schema_; }
  [[nodiscard]] const Value& operator[](std::size_t index) const { return values_.at(index); }

  [[nodiscard]] bool has(const Section& section) const {
    return !section.presence || values_[*section.presence][0] != 0;
  }
  // Throws InputError for an unknown key.
  [[nodiscard]] double number(std::string_view key) const {
    return values_[schema_->index_of(key)][0];
  }
  [[nodiscard]] Inspection inspect() const;
  // What a reference may be.
  [[nodiscard]] std::vector<std::string_view> names() const;

  // Brings the value into range. Throws InputError for a name that is taken, or a reference to
  // none or that leads back to its own section.
  void set(std::size_t index, const Value& value);
  // Also throws for an unknown key or a value that is not allowed. A path starts from `folder`.
  // The value takes the place of any keyframes, and "animation.KEY" sets those.
  void set(std::string_view key, std::string_view text, const Path& folder = {});
  // The same, from "key=value".
  void assign(std::string_view assignment);

  [[nodiscard]] const UserKernel& kernel() const { return kernel_; }
  [[nodiscard]] UserKernel& kernel() { return kernel_; }
  // Keeps the values of its parameters. Null detaches. Throws InputError if the scene cannot use
  // it.
  void attach(std::shared_ptr<const KernelFile> file);

  [[nodiscard]] const Animation& animation() const { return animation_; }
  [[nodiscard]] Animation& animation() { return animation_; }
  [[nodiscard]] bool is_keyed() const { return !animation_.is_empty(); }
  // The values that the keys give after so long, without the keys.
  [[nodiscard]] Settings at(double seconds) const;
  // These settings, changed as `edited` differs from `at(seconds)`. What has keys gets one there.
  [[nodiscard]] Settings edited_at(double seconds, Settings edited) const;
  // The scene's or its kernel's, by its exact key. Null if neither has it.
  [[nodiscard]] const Parameter* find(std::string_view key) const;
  [[nodiscard]] Value value_of(const Parameter& parameter) const;

  bool operator==(const Settings&) const = default;

 private:
  void put(const Parameter& parameter, const Value& value);
  void set_keys(std::string_view key, std::string_view text);
  void rename(std::size_t index, const std::string& name);
  void refuse_cycle(std::size_t reference, const std::string& name) const;
  void drop_loose_references();

  const Schema* schema_;
  std::vector<Value> values_;
  UserKernel kernel_;
  Animation animation_;
};

// The key and the value of "key=value". Throws InputError.
std::pair<std::string_view, std::string_view> sides_of(std::string_view assignment);

// What differs in `after`, each as "key=value"; or just "scene=name" if that does.
std::vector<std::string> changes(const Settings& before, const Settings& after);

}  // namespace spindrift
