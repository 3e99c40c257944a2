#include "params/settings.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/text.h"

namespace spindrift {

Settings::Settings(const Schema& schema) : schema_(&schema) {
  for (const Parameter& parameter : schema.parameters) values_.push_back(parameter.initial);
}

void Settings::set(std::size_t index, Value value) {
  const Parameter& parameter = schema_->parameters.at(index);
  for (double& number : std::span(value).first(parameter.components)) {
    if (parameter.type != Type::real) number = std::round(number);
    number = std::clamp(number, parameter.range.min, parameter.range.max);
  }
  values_[index] = value;
}

void Settings::set(std::string_view key, std::string_view text) {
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
  std::vector<Value> values = values_;
  Binder binder(values, Binder::Direction::load);
  binder.report_relevance(relevant);
  schema_->describe(binder);
  return relevant;
}

void Settings::assign(std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) {
    throw InputError("'{}' is not KEY=VALUE, such as noise.octaves=4", printable(assignment));
  }
  set(assignment.substr(0, equals), assignment.substr(equals + 1));
}

std::vector<std::string> changes(const Settings& before, const Settings& after) {
  const Schema& schema = after.schema();
  if (&before.schema() != &schema) return {fmt::format("scene={}", schema.scene)};
  std::vector<std::string> list;
  for (std::size_t i = 0; i < schema.parameters.size(); ++i) {
    const Parameter& parameter = schema.parameters[i];
    if (before[i] != after[i]) list.push_back(parameter.key + "=" + parameter.format(after[i]));
  }
  return list;
}

}  // namespace spindrift
