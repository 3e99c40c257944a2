#include "params/user_kernel.h"

#include <algorithm>
#include <cctype>

#include "core/error.h"
#include "core/text.h"
#include "params/typed.h"

namespace spindrift {
namespace {

std::optional<double> switch_position(std::string_view text) {
  const std::string word = lowercase(trim(text));
  if (word == "on" || word == "true" || word == "1") return 1;
  if (word == "off" || word == "false" || word == "0") return 0;
  return std::nullopt;
}

}  // namespace

std::string_view form_of(Role role) {
  constexpr std::array forms{"float field(float x, float y, float t)",
                             "vec3 force(vec3 position, vec3 velocity, float t)",
                             "float apply(float a, ...) with one to four floats",
                             "void mainImage(out vec4 colour, vec2 pixel)",
                             "a struct Particle with a start and an update"};
  return forms.at(static_cast<std::size_t>(role));
}

std::size_t KernelFile::require(Role role) const {
  if (has(role)) return roles.at(role);
  throw InputError("this needs {}, which {} does not define", form_of(role), printable(path));
}

bool UserKernel::owns(std::string_view key) { return lowercase(trim(key)).starts_with(prefix); }

Value UserKernel::parse(const Parameter& parameter, std::string_view text) {
  const std::optional<double> position = switch_position(text);
  return parameter.type == Type::choice && position ? Value(*position) : parameter.parse(text);
}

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
  set(known, parse(known, text));
}

void UserKernel::set(const Parameter& parameter, const Value& value) {
  const Value allowed = parameter.in_range(value);
  values[parameter.key].assign(allowed.begin(), allowed.begin() + parameter.components);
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
  std::vector<double> numbers;
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  for (const std::string_view part : split(text, ',')) {
    const std::optional<double> position = switch_position(part);
    numbers.push_back(
        position ? *position
                 : real_number(printable(key), part, {-KernelFile::widest, KernelFile::widest}));
  }
  if (numbers.size() > Value().size())
    throw InputError("{} takes up to four numbers", printable(key));
  values[key] = std::move(numbers);
}

std::string UserKernel::missing_name() const {
  return saved_with.empty() ? "a kernel" : "the kernel " + printable(saved_with);
}

Value UserKernel::value_of(const Parameter& parameter) const {
  const auto set = values.find(parameter.key);
  if (set == values.end()) return parameter.initial;
  // As when it is typed, one number stands for all.
  Value value = parameter.initial;
  const std::vector<double>& numbers = set->second;
  for (std::size_t i = 0; std::cmp_less(i, parameter.components); ++i) {
    if (i < numbers.size() || numbers.size() == 1) value.at(i) = numbers[i % numbers.size()];
  }
  return parameter.in_range(value);
}

}  // namespace spindrift
