#include "params/user_kernel.h"

#include <algorithm>
#include <cctype>

#include "core/error.h"
#include "core/text.h"
#include "params/typed.h"

namespace spindrift {

std::string_view form_of(Role role) {
  constexpr std::array forms{"float field(float x, float y, float t)",
                             "vec3 force(vec3 position, vec3 velocity, float t)",
                             "float apply(float a, ...) with one to four floats"};
  return forms.at(static_cast<std::size_t>(role));
}

std::size_t KernelFile::require(Role role) const {
  if (has(role)) return roles.at(role);
  throw InputError("this needs {}, which {} does not define", form_of(role), printable(path));
}

bool UserKernel::owns(std::string_view key) { return lowercase(trim(key)).starts_with(prefix); }

std::span<const Parameter> UserKernel::parameters() const {
  return file ? std::span(file->parameters) : std::span<const Parameter>();
}

const Parameter& UserKernel::parameter(std::string_view key) const {
  if (!file) throw InputError("{} is a kernel's key, and no kernel is loaded", printable(key));
  std::vector<std::string_view> keys;
  for (const Parameter& each : parameters()) {
    if (each.key == lowercase(trim(key))) return each;
    keys.push_back(each.key);
  }
  throw InputError("{} has no key '{}'; it has {}", printable(file->path), printable(key),
                   keys.empty() ? "none" : join(keys, ", "));
}

void UserKernel::set(std::string_view key, std::string_view text) {
  const Parameter& known = parameter(key);
  values[known.key] = known.parse(text)[0];
}

void UserKernel::remember(const std::string& key, std::string_view text) {
  if (key == file_key) {
    saved_with = text;
    return;
  }
  const std::string name = key.substr(prefix.size());
  if (name.empty() ||
      !std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; }))
    throw InputError("no PARAM can have the key '{}'", printable(key));
  values[key] = real_number(printable(key), text, {-KernelFile::widest, KernelFile::widest});
}

std::string UserKernel::missing_name() const {
  return saved_with.empty() ? "a kernel" : "the kernel " + printable(saved_with);
}

Value UserKernel::value_of(const Parameter& parameter) const {
  const auto set = values.find(parameter.key);
  return set != values.end() ? parameter.in_range({set->second}) : parameter.initial;
}

}  // namespace spindrift
