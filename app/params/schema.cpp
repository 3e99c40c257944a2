#include "params/schema.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"

namespace spindrift {

std::optional<std::size_t> Schema::find(std::string_view key) const {
  for (const Section& section : sections) {
    if (!key.starts_with(section.key)) continue;
    for (std::size_t i = section.presence.value_or(section.first); i < section.end; ++i) {
      if (parameters[i].key == key) return i;
    }
  }
  return std::nullopt;
}

const Section* Schema::section_of(std::size_t index) const {
  const auto found = std::ranges::find_if(
      sections, [&](const Section& each) { return index >= each.first && index < each.end; });
  return found != sections.end() ? &*found : nullptr;
}

std::size_t Schema::index_of(std::string_view key) const {
  const std::string wanted = lowercase(trim(key));
  if (const auto index = find(wanted); index && section_of(*index) != nullptr) return *index;
  std::vector<std::string> keys;
  std::vector<std::string> section_keys;
  for (const Section& section : sections) {
    const std::string pattern = section.key + ".*";
    // Of a run of optional sections, the first and the last are enough.
    const bool is_inner = &section != &sections.front() && &section != &sections.back() &&
                          section.presence && (&section - 1)->presence && (&section + 1)->presence;
    const std::string_view shown = is_inner ? std::string_view("...") : pattern;
    if (section_keys.empty() || section_keys.back() != shown) section_keys.emplace_back(shown);
    if (section.key != split(wanted, '.').front()) continue;
    for (std::size_t i = section.first; i < section.end; ++i) keys.push_back(parameters[i].key);
  }
  throw InputError("the {} scene has no key '{}'; it has {}", scene, printable(key),
                   join(keys.empty() ? section_keys : keys, ", "));
}

void Binder::section(std::string_view key, std::string_view title) {
  always();
  section_ = key;
  if (built_ == nullptr) return;
  const std::size_t first = built_->parameters.size();
  built_->sections.push_back({std::string(key), std::string(title), first, first});
}

void Binder::leading_section(std::string_view key, std::string_view title) {
  section(key, title);
  if (built_ != nullptr) built_->sections.back().leads = true;
}

bool Binder::optional_section(std::string_view key, std::string_view title, bool& present) {
  static constexpr std::array<std::string_view, 2> answers{"no", "yes"};
  section(key, title);
  choice({"present", "Present", "Whether this section is there."}, present, answers);
  if (built_ != nullptr) built_->sections.back().presence = built_->sections.back().first++;
  if (present || from_.empty()) return true;
  next_ = schema_->section_of(next_)->end;
  return false;
}

void Binder::refuse_keys(std::string_view reason, std::size_t count) {
  if (built_ == nullptr) return;
  for (Parameter& parameter : std::span(built_->parameters).last(count))
    parameter.refuses_keys = reason;
}

void Binder::user_kernel(Role role, UserKernel& member) {
  if (built_ != nullptr) built_->kernel_role = role;
  if (kernel_from_ != nullptr) member = *kernel_from_;
  if (to_.kernel != nullptr) *to_.kernel = member;
}

void Binder::position(glm::dvec3& member, double radius) {
  numbers({"position", "Position", "Where it is; y is up. Drag its ring in the picture."}, member,
          {-8, 8});
  if (inspection_ != nullptr && inspection_->relevant[next_ - 1])
    inspection_->gizmos.push_back({next_ - 1, member, radius});
}

void Binder::path(Text text, Path& member) {
  std::string words = member.generic_string();
  exchange_text(text, Type::path, words);
  member = words;
}

void Binder::exchange_text(Text text, Type type, std::string& member) {
  Value value(member);
  exchange(text, type, 1, {0, 0}, {}, value);
  member = std::move(value.text);
}

void Binder::exchange(Text text, Type type, int components, Range range, Choices choices,
                      Value& value) {
  if (built_ != nullptr) {
    std::string key = formatted("{}.{}", section_, text.name);
    if (built_->find(key)) throw Error("the {} scene describes {} twice", built_->scene, key);
    ++built_->sections.back().end;
    built_->parameters.push_back(
        {std::move(key), text.label, text.help, type, components, range, choices, value});
    built_->parameters.back().axes = components > 2 && text.axes.empty() ? "xyzw" : text.axes;
    return;
  }
  const std::size_t index = index_of(text.name);
  if (from_.empty()) {
    to_.values[index] = schema_->parameters[index].in_range(value);
  } else {
    value = from_[index];
  }
  if (inspection_ != nullptr) inspection_->relevant[index] = relevant_ && !ignored_;
}

std::size_t Binder::index_of(std::string_view name) {
  const std::vector<Parameter>& parameters = schema_->parameters;
  for (std::size_t tried = 0; tried < parameters.size(); ++tried) {
    if (next_ == parameters.size()) next_ = 0;
    const std::string_view key = parameters[next_++].key;
    if (key.size() == section_.size() + 1 + name.size() && key[section_.size()] == '.' &&
        key.starts_with(section_) && key.ends_with(name))
      return next_ - 1;
  }
  throw Error("the {} scene has no key {}.{}", schema_->scene, section_, name);
}

}  // namespace spindrift
