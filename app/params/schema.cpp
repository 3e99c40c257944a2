#include "params/schema.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"

namespace spindrift {

std::size_t Schema::index_of(std::string_view key) const {
  const std::string wanted = lowercase(trim(key));
  std::vector<std::string> keys;
  std::vector<std::string> section_keys;
  for (const Section& section : sections) {
    const std::string pattern = section.key + ".*";
    if (section_keys.empty() || section_keys.back() != pattern) section_keys.push_back(pattern);
    if (section.key != split(wanted, '.').front()) continue;
    for (std::size_t i = section.first; i < section.end; ++i) {
      if (parameters[i].key == wanted) return i;
      keys.push_back(parameters[i].key);
    }
  }
  throw InputError("the {} scene has no key '{}'; it has {}", scene, printable(key),
                   join(keys.empty() ? section_keys : keys, ", "));
}

void Binder::section(std::string_view key, std::string_view title) {
  always();
  if (schema_ == nullptr) return;
  const std::size_t first = schema_->parameters.size();
  schema_->sections.push_back({std::string(key), std::string(title), first, first});
}

void Binder::optional_section(std::string_view key, std::string_view title, bool& present) {
  static constexpr std::array<std::string_view, 2> answers{"no", "yes"};
  section(key, title);
  choice({"present", "Present", "Whether this section is there."}, present, answers);
  if (schema_ != nullptr) schema_->sections.back().presence = schema_->sections.back().first++;
}

void Binder::user_kernel(Role role, UserKernel& member) {
  if (schema_ != nullptr) {
    schema_->kernel_role = role;
  } else if (direction_ == Direction::load) {
    member = *kernel_;
  } else {
    *kernel_ = member;
  }
}

void Binder::exchange(Text text, Type type, int components, Range range, Choices choices,
                      Value& value) {
  if (schema_ != nullptr) {
    Section& section = schema_->sections.back();
    ++section.end;
    schema_->parameters.push_back({formatted("{}.{}", section.key, text.name), text.label,
                                   text.help, type, components, range, choices, value});
  } else if (direction_ == Direction::load) {
    value = values_[next_++];
    if (relevance_ != nullptr) relevance_->push_back(relevant_ && !ignored_);
  } else {
    values_[next_++] = value;
  }
}

}  // namespace spindrift
