#include "params/settings.h"

#include <algorithm>
#include <set>

#include "core/error.h"
#include "core/text.h"

namespace spindrift {
namespace {

// A semicolon parts a recording's changes, and in some countries a spreadsheet's cells, so what
// followed one in a text could become a formula.
std::string change_of(std::string_view key, std::string_view text) {
  std::string change = formatted("{}={}", key, printable(text));
  std::ranges::replace(change, ';', '_');
  return change;
}

}  // namespace

Settings::Settings(const Schema& schema) : schema_(&schema) {
  for (const Parameter& parameter : schema.parameters) values_.push_back(parameter.initial);
}

void Settings::set(std::size_t index, const Value& value) {
  const Parameter& parameter = schema_->parameters.at(index);
  if (parameter.type == Type::name) return rename(index, value.text);
  if (parameter.type == Type::reference && !value.text.empty()) {
    if (const auto known = names(); !std::ranges::contains(known, value.text)) {
      throw InputError("{} cannot be '{}'; {}", parameter.key, printable(value.text),
                       known.empty() ? "nothing in the scene has a name"
                                     : "it takes one of " + printable(join(known, ", ")));
    }
    refuse_cycle(index, value.text);
  }
  values_[index] = parameter.in_range(value);
}

void Settings::set(std::string_view key, std::string_view text, const Path& folder) {
  const std::string exact = lowercase(trim(key));
  if (exact.starts_with(Animation::prefix)) return set_keys(exact, text);
  if (UserKernel::owns(key)) {
    kernel_.set(key, text);
  } else {
    const std::size_t index = schema_->index_of(key);
    set(index, schema_->parameters[index].parse(text, folder));
    if (const auto presence = schema_->section_of(index)->presence) values_[*presence] = {1};
  }
  animation_.tracks.erase(exact);
}

void Settings::set_keys(std::string_view key, std::string_view text) {
  if (key == Animation::loop_key) {
    animation_.loop = Animation::loop_parameter().parse(text)[0];
    return;
  }
  key.remove_prefix(Animation::prefix.size());
  const auto take = [&](const Parameter& parameter) {
    animation_.set(parameter, Track::parse(parameter, text));
  };
  if (!UserKernel::owns(key) || !schema_->kernel_role) {
    const std::size_t index = schema_->index_of(key);
    take(schema_->parameters[index]);
    if (const auto presence = schema_->section_of(index)->presence) values_[*presence] = {1};
  } else if (kernel_) {
    take(kernel_.parameter(key));
  } else {
    // A scene file is read before its kernel is, so these keys are taken on trust.
    take({.key = std::string(key),
          .components = Track::components_in(text),
          .range = {-KernelFile::widest, KernelFile::widest}});
  }
}

const Parameter* Settings::find(std::string_view key) const {
  if (const auto index = schema_->find(key)) return &schema_->parameters[*index];
  const auto found = std::ranges::find(kernel_.parameters(), key, &Parameter::key);
  return found != kernel_.parameters().end() ? &*found : nullptr;
}

Value Settings::value_of(const Parameter& parameter) const {
  const auto index = schema_->find(parameter.key);
  return index ? values_[*index] : kernel_.value_of(parameter);
}

void Settings::put(const Parameter& parameter, const Value& value) {
  const auto index = schema_->find(parameter.key);
  index ? set(*index, value) : kernel_.set(parameter, parameter.in_range(value));
}

Settings Settings::at(double seconds) const {
  Settings still = *this;
  still.animation_ = {};
  for (const auto& [key, track] : animation_.tracks) {
    if (const Parameter* parameter = find(key))
      still.put(*parameter, track.at(animation_.position_at(seconds)));
  }
  return still;
}

Settings Settings::edited_at(double seconds, Settings edited) const {
  const Settings before = at(seconds);
  edited.animation_ = animation_;
  for (auto [key, track] : animation_.tracks) {
    const Parameter* parameter = find(key);
    if (parameter == nullptr) continue;
    if (const Value value = edited.value_of(*parameter); value != before.value_of(*parameter)) {
      track.set(animation_.position_at(seconds), value);
      edited.animation_.set(*parameter, std::move(track));
    }
    if (edited.value_of(*parameter) != value_of(*parameter))
      edited.put(*parameter, value_of(*parameter));
  }
  return edited;
}

void Settings::rename(std::size_t index, const std::string& name) {
  const std::string old = values_[index].text;
  if (name != old && std::ranges::contains(names(), name)) {
    throw InputError("{} cannot be '{}'; that name is taken", schema_->parameters[index].key,
                     printable(name));
  }
  values_[index].text = name;
  if (old.empty() || !has(*schema_->section_of(index))) return;
  for (std::size_t i = 0; i < values_.size(); ++i) {
    if (schema_->parameters[i].type == Type::reference && values_[i].text == old)
      values_[i].text = name;
  }
}

void Settings::refuse_cycle(std::size_t reference, const std::string& name) const {
  const Section* own = schema_->section_of(reference);
  std::vector<std::string_view> way;
  std::set<const Section*> seen;
  const auto leads_back = [&](const auto& follow, std::string_view next) -> bool {
    std::size_t named = 0;
    while (schema_->parameters[named].type != Type::name || values_[named].text != next ||
           !has(*schema_->section_of(named)))
      ++named;
    const Section* section = schema_->section_of(named);
    if (!seen.insert(section).second) return false;
    way.push_back(next);
    if (section == own) return true;
    for (std::size_t i = section->first; i < section->end; ++i) {
      if (schema_->parameters[i].type == Type::reference && !values_[i].text.empty() &&
          follow(follow, values_[i].text))
        return true;
    }
    way.pop_back();
    return false;
  };
  if (!leads_back(leads_back, name)) return;
  throw InputError("{} cannot be '{}'; that makes a cycle: {} needs {}",
                   schema_->parameters[reference].key, printable(name), printable(way.back()),
                   printable(join(way, ", which needs ")));
}

void Settings::drop_loose_references() {
  for (std::size_t i = 0; i < values_.size(); ++i) {
    std::string& text = values_[i].text;
    if (schema_->parameters[i].type == Type::reference && !text.empty() &&
        !std::ranges::contains(names(), text))
      text.clear();
  }
}

std::vector<std::string_view> Settings::names() const {
  std::vector<std::string_view> found;
  for (std::size_t i = 0; i < values_.size(); ++i) {
    if (schema_->parameters[i].type == Type::name && !values_[i].text.empty() &&
        has(*schema_->section_of(i)))
      found.emplace_back(values_[i].text);
  }
  return found;
}

Inspection Settings::inspect() const {
  Inspection found{std::vector<bool>(values_.size()), {}};
  Binder binder(*schema_, values_, kernel_, &found);
  schema_->describe(binder);
  return found;
}

std::pair<std::string_view, std::string_view> sides_of(std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) {
    throw InputError("'{}' is not KEY=VALUE, such as noise.octaves=4", printable(assignment));
  }
  return {assignment.substr(0, equals), assignment.substr(equals + 1)};
}

void Settings::assign(std::string_view assignment) {
  const auto [key, text] = sides_of(assignment);
  set(key, text);
}

void Settings::attach(std::shared_ptr<const KernelFile> file) {
  if (file && !schema_->kernel_role)
    throw InputError("the {} scene takes no kernel", schema_->scene);
  if (file) std::ignore = file->require(*schema_->kernel_role);
  kernel_.file = std::move(file);
}

std::vector<std::string> changes(const Settings& before, const Settings& after) {
  const Schema& schema = after.schema();
  if (&before.schema() != &schema) return {formatted("scene={}", schema.scene)};
  std::vector<std::string> list;
  for (std::size_t i = 0; i < schema.parameters.size(); ++i) {
    const Parameter& parameter = schema.parameters[i];
    if (before[i] != after[i]) list.push_back(change_of(parameter.key, parameter.format(after[i])));
  }
  if (before.animation() != after.animation()) list.emplace_back("animation=changed");
  const UserKernel& kernel = after.kernel();
  if (before.kernel().file != kernel.file)
    list.push_back(change_of("kernel", kernel ? kernel.file->path : "none"));
  for (const Parameter& parameter : kernel.parameters()) {
    const Value value = kernel.value_of(parameter);
    if (before.kernel().value_of(parameter) != value)
      list.push_back(change_of(parameter.key, parameter.format(value)));
  }
  return list;
}

}  // namespace spindrift
