#include "params/settings.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"

namespace spindrift {
namespace {

// A semicolon parts a recording's changes, and in some countries a spreadsheet's cells, so what
// followed one in a path could become a formula.
std::string name_in_changes(const UserKernel& kernel) {
  std::string name = kernel ? printable(kernel.file->path()) : "none";
  std::ranges::replace(name, ';', '_');
  return name;
}

}  // namespace

Settings::Settings(const Schema& schema) : schema_(&schema) {
  for (const Parameter& parameter : schema.parameters) values_.push_back(parameter.initial);
}

void Settings::set(std::size_t index, Value value) {
  values_.at(index) = schema_->parameters.at(index).in_range(value);
}

void Settings::set(std::string_view key, std::string_view text) {
  if (UserKernel::owns(key)) return kernel_.set(key, text);
  const std::size_t index = schema_->index_of(key);
  values_[index] = schema_->parameters[index].parse(text);
  for (const Section& section : schema_->sections) {
    if (section.presence && index >= section.first && index < section.end) {
      values_[*section.presence] = {1};
    }
  }
}

std::vector<bool> Settings::relevance() const {
  std::vector<bool> relevant;
  Settings copy = *this;
  Binder binder(copy.values_, copy.kernel_, Binder::Direction::load);
  binder.report_relevance(relevant);
  schema_->describe(binder);
  return relevant;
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
    if (before[i] != after[i]) list.push_back(parameter.key + "=" + parameter.format(after[i]));
  }
  const UserKernel& kernel = after.kernel();
  if (before.kernel().file != kernel.file) list.push_back("kernel=" + name_in_changes(kernel));
  for (const Parameter& parameter : kernel.parameters()) {
    const Value value = kernel.value_of(parameter);
    if (before.kernel().value_of(parameter) != value)
      list.push_back(parameter.key + "=" + parameter.format(value));
  }
  return list;
}

}  // namespace spindrift
