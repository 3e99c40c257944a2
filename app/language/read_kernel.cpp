#include "language/read_kernel.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "language/dialect.h"
#include "language/portable_code.h"

namespace spindrift {
namespace {

struct Signature {
  Role role;
  std::string_view name;
  std::string_view types;  // The result's, then each argument's. `apply` may stop early.
};

constexpr std::array<Signature, 3> signatures{{
    {Role::field, "field", "float float float float "},
    {Role::force, "force", "vec3 vec3 vec3 float "},
    {Role::apply, "apply", "float float float float float "},
}};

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
    fail_at(path, tokens[function.name].line,
            formatted("this must be {}", form_of(signature.role)));
  }
  return count;
}

// Throws InputError without a place.
Parameter parameter_of(const Outline::Knob& knob) {
  Parameter parameter{.key = std::string(UserKernel::prefix) + lowercase(knob.name),
                      .type = knob.type == "int" ? Type::integer : Type::real,
                      .range = {-KernelFile::widest, KernelFile::widest}};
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

std::shared_ptr<const KernelFile> read_kernel(const Path& path) {
  return parse_kernel(read_file(path, KernelFile::largest), path.string());
}

std::shared_ptr<const KernelFile> parse_kernel(std::string_view text, const std::string& path) {
  const auto file = std::make_shared<KernelFile>();
  file->path = path;
  if (text.size() > KernelFile::largest)
    throw InputError("{} is over the limit of {} KiB", printable(path), KernelFile::largest >> 10);
  const std::vector<Token> tokens = tokens_of(text, path);
  const Outline outline(tokens, path);

  for (const Outline::Knob& knob : outline.knobs) {
    try {
      Parameter parameter = parameter_of(knob);
      if (std::ranges::contains(file->parameters, parameter.key, &Parameter::key))
        throw InputError("there is already a PARAM named {}", knob.name);
      if (file->parameters.size() == KernelFile::most_parameters)
        throw InputError("a kernel takes up to {} PARAMs", KernelFile::most_parameters);
      const std::string& remark = tokens[knob.last].remark;
      parameter.label = file->words.emplace_back(knob.name);
      parameter.help = file->words.emplace_back(remark.empty() ? "A PARAM of the kernel." : remark);
      file->parameters.push_back(std::move(parameter));
    } catch (const InputError& error) {
      fail_at(path, tokens[knob.first].line, error.what());
    }
  }
  for (const Outline::Function& function : outline.functions) {
    const auto* signature =
        std::ranges::find(signatures, tokens[function.name].text, &Signature::name);
    if (signature == signatures.end() || tokens[function.last] == ";") continue;
    file->roles[signature->role] = count_arguments(*signature, function, tokens, path);
  }
  if (file->roles.empty()) {
    throw InputError("{} must define {}, or {}, or {}", printable(path), form_of(Role::field),
                     form_of(Role::force), form_of(Role::apply));
  }
  require_portable(tokens, outline, path);
  file->code = portable_code(tokens, outline);
  return file;
}

}  // namespace spindrift
