#include "params/schema.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"

namespace spindrift {

std::size_t Schema::index_of(std::string_view key) const {
  const std::string wanted = lowercase(trim(key));
  const auto found = std::ranges::find(parameters, wanted, &Parameter::key);
  if (found != parameters.end()) return found - parameters.begin();

  std::vector<std::string> keys;
  const auto section = std::ranges::find(sections, split(wanted, '.').front(), &Section::key);
  if (section == sections.end()) {
    for (const Section& each : sections) keys.push_back(each.key + ".*");
  } else {
    for (std::size_t i = section->first; i < section->end; ++i) keys.push_back(parameters[i].key);
  }
  throw InputError("the {} scene has no key '{}'; it has {}", scene, printable(key),
                   fmt::join(keys, ", "));
}

void Binder::section(std::string_view key, std::string_view title) {
  if (schema_ == nullptr) return;
  const std::size_t first = schema_->parameters.size();
  schema_->sections.push_back({std::string(key), std::string(title), first, first});
}

void Binder::exchange(Text text, Type type, int components, Range range, Choices choices,
                      Value& value) {
  if (schema_ != nullptr) {
    Section& section = schema_->sections.back();
    ++section.end;
    schema_->parameters.push_back({fmt::format("{}.{}", section.key, text.name), text.label,
                                   text.help, type, components, range, choices, value});
  } else if (direction_ == Direction::load) {
    value = values_[next_++];
  } else {
    values_[next_++] = value;
  }
}

}  // namespace spindrift
