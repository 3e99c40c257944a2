#include "params/kernel_file.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "params/dialect.h"
#include "params/portable_code.h"
#include "params/typed.h"

namespace spindrift {
namespace {

struct Signature {
  Role role;
  std::string_view name, form;
  std::string_view types;  // The result's, then each argument's. `apply` may stop early.
};

constexpr std::array<Signature, 3> signatures{{
    {Role::field, "field", "float field(float x, float y, float t)", "float float float float "},
    {Role::force, "force", "vec3 force(vec3 position, vec3 velocity, float t)",
     "vec3 vec3 vec3 float "},
    {Role::apply, "apply", "float apply(float a, ...) with one to four floats",
     "float float float float float "},
}};

// Every float is a whole number up to here, and a slider can cross it.
constexpr double widest = 1 << 24;

std::size_t count_arguments(const Signature& signature, const Outline::Function& function,
                            const std::vector<Token>& tokens, std::string_view path) {
  std::string types = tokens[function.name - 1].text + ' ';
  std::size_t count = 0;
  for (std::size_t i = function.name + 2; i <= function.close; ++i) {
    if (tokens[i] != "," && tokens[i] != ")") continue;
    types += tokens[i - 2].text + ' ';
    ++count;
  }
  if (signature.role == Role::apply ? !signature.types.starts_with(types)
                                    : signature.types != types) {
    fail_at(path, tokens[function.name].line, formatted("this must be {}", signature.form));
  }
  return count;
}

// Throws InputError without a place.
Parameter parameter_of(const Outline::Knob& knob) {
  Parameter parameter{.key = std::string(UserKernel::prefix) + lowercase(knob.name),
                      .type = knob.type == "int" ? Type::integer : Type::real,
                      .range = {-widest, widest}};
  const auto number = [&](std::string_view text) {
    if (text.ends_with('f') || text.ends_with('F')) text.remove_suffix(1);
    return parameter.parse(text);
  };
  parameter.range = {number(knob.numbers[1])[0], number(knob.numbers[2])[0]};
  if (parameter.range.min >= parameter.range.max)
    throw InputError("{}'s lowest must be under its highest", knob.name);
  if (parameter.range.min > 0 && parameter.range.max >= 100 * parameter.range.min)
    parameter.range.scale = Scale::logarithmic;
  parameter.initial = number(knob.numbers[0]);
  if (parameter.key == UserKernel::file_key)
    throw InputError("scene files use the name {}", knob.name);
  return parameter;
}

}  // namespace

std::shared_ptr<const KernelFile> KernelFile::read(const Path& path) {
  return std::make_shared<KernelFile>(read_file(path, largest), path.string());
}

KernelFile::KernelFile(std::string_view text, std::string path) : path_(std::move(path)) {
  if (text.size() > largest)
    throw InputError("{} is over the limit of {} KiB", printable(path_), largest >> 10);
  const std::vector<Token> tokens = tokens_of(text, path_);
  const Outline outline(tokens, path_);

  for (const Outline::Knob& knob : outline.knobs) {
    try {
      Parameter parameter = parameter_of(knob);
      if (std::ranges::contains(parameters_, parameter.key, &Parameter::key))
        throw InputError("there is already a PARAM named {}", knob.name);
      if (parameters_.size() == most_parameters)
        throw InputError("a kernel takes up to {} PARAMs", most_parameters);
      const std::string& remark = tokens[knob.last].remark;
      parameter.label = words_.emplace_back(knob.name);
      parameter.help = words_.emplace_back(remark.empty() ? "A PARAM of the kernel." : remark);
      parameters_.push_back(std::move(parameter));
    } catch (const InputError& error) {
      fail_at(path_, tokens[knob.first].line, error.what());
    }
  }
  for (const Outline::Function& function : outline.functions) {
    const auto* signature =
        std::ranges::find(signatures, tokens[function.name].text, &Signature::name);
    if (signature == signatures.end() || tokens[function.last] == ";") continue;
    roles_[signature->role] = count_arguments(*signature, function, tokens, path_);
  }
  if (roles_.empty()) {
    throw InputError("{} must define {}, or {}, or {}", printable(path_), signatures[0].form,
                     signatures[1].form, signatures[2].form);
  }
  require_portable(tokens, outline, path_);
  code_ = portable_code(tokens, outline);
}

std::size_t KernelFile::require(Role role) const {
  if (has(role)) return roles_.at(role);
  throw InputError("this needs {}, which {} does not define",
                   std::ranges::find(signatures, role, &Signature::role)->form, printable(path_));
}

bool UserKernel::owns(std::string_view key) { return lowercase(trim(key)).starts_with(prefix); }

std::span<const Parameter> UserKernel::parameters() const {
  return file ? file->parameters() : std::span<const Parameter>();
}

const Parameter& UserKernel::parameter(std::string_view key) const {
  if (!file) throw InputError("{} is a kernel's key, and no kernel is loaded", printable(key));
  std::vector<std::string_view> keys;
  for (const Parameter& each : parameters()) {
    if (each.key == lowercase(trim(key))) return each;
    keys.push_back(each.key);
  }
  throw InputError("{} has no key '{}'; it has {}", printable(file->path()), printable(key),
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
  if (name.empty() || !std::ranges::all_of(name, is_in_word))
    throw InputError("no PARAM can have the key '{}'", printable(key));
  values[key] = real_number(printable(key), text, {-widest, widest});
}

std::string UserKernel::missing_name() const {
  return saved_with.empty() ? "a kernel" : "the kernel " + printable(saved_with);
}

Value UserKernel::value_of(const Parameter& parameter) const {
  const auto set = values.find(parameter.key);
  return set != values.end() ? parameter.in_range({set->second}) : parameter.initial;
}

}  // namespace spindrift
