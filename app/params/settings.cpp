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
  if (UserKernel::owns(key)) return kernel_.set(key, text);
  const std::size_t index = schema_->index_of(key);
  set(index, schema_->parameters[index].parse(text, folder));
  if (const auto presence = schema_->section_of(index)->presence) values_[*presence] = {1};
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
