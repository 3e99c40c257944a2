#include "language/knobs.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"

namespace spindrift::language {
namespace {

struct KnobType {
  std::string_view name, in_glsl;
  Type type;
  int components;
  bool has_range;
};

constexpr auto knob_types = std::to_array<KnobType>({{"float", "float", Type::real, 1, true},
                                                     {"int", "int", Type::integer, 1, true},
                                                     {"vec2", "vec2", Type::real, 2, true},
                                                     {"vec3", "vec3", Type::real, 3, true},
                                                     {"vec4", "vec4", Type::real, 4, true},
                                                     {"colour", "vec3", Type::real, 3, false},
                                                     {"color", "vec3", Type::real, 3, false},
                                                     {"bool", "bool", Type::choice, 1, false}});

// "vec2(1.0f, -2)" as "1.0,-2".
std::string numbers_in(std::span<const Token> part) {
  if (part.size() > 3 && part[1] == "(") part = part.subspan(2, part.size() - 3);
  std::string numbers;
  for (const Token& token : part) {
    numbers += token.text;
    if (!token.is_word() && (numbers.ends_with('f') || numbers.ends_with('F'))) numbers.pop_back();
  }
  return numbers;
}

// Throws InputError.
Parameter parameter_of(const KnobType& type, std::span<const std::span<const Token>> parts) {
  const std::string& name = parts[1][0].text;
  Parameter parameter{.key = std::string(UserKernel::prefix) + lowercase(name), .type = type.type};
  if (parameter.key == UserKernel::file_key) throw InputError("scene files use the name {}", name);
  if (type.has_range) {
    parameter.range = {-KernelFile::widest, KernelFile::widest};
    parameter.range = {parameter.parse(numbers_in(parts[3]))[0],
                       parameter.parse(numbers_in(parts[4]))[0]};
    if (parameter.range.min >= parameter.range.max)
      throw InputError("{}'s lowest must be under its highest", name);
    if (parameter.range.min > 0 && parameter.range.max >= 100 * parameter.range.min)
      parameter.range.scale = Scale::logarithmic;
  }
  parameter.components = type.components;
  parameter.is_colour = !type.has_range && type.type == Type::real;
  if (type.type == Type::choice) parameter.choices = UserKernel::switch_positions;
  parameter.initial = UserKernel::parse(parameter, numbers_in(parts[2]));
  return parameter;
}

// Returns its index. Throws InputError.
std::size_t add_knob(Parameter parameter, const std::string& name, std::string_view line,
                     KernelFile& file) {
  const auto known = std::ranges::find(file.parameters, parameter.key, &Parameter::key);
  if (known != file.parameters.end()) {
    if (known->label != name || known->allowed() != parameter.allowed() ||
        known->initial != parameter.initial)
      throw InputError("there is already a PARAM named {}", known->label);
    return known - file.parameters.begin();
  }
  if (file.parameters.size() == KernelFile::most_parameters)
    throw InputError("a kernel takes up to {} PARAMs", KernelFile::most_parameters);
  const std::size_t comment = line.find("//");
  const std::string remark =
      comment != std::string_view::npos ? printable(trim(line.substr(comment + 2))) : "";
  parameter.label = file.words.emplace_back(name);
  parameter.help = file.words.emplace_back(remark.empty() ? "A PARAM of the kernel." : remark);
  file.parameters.push_back(std::move(parameter));
  return file.parameters.size() - 1;
}

}  // namespace

void take_knobs(Tokens& tokens, std::span<const std::string_view> lines, KernelFile& file,
                Mistakes& mistakes) {
  for (std::size_t i = 1; i + 2 < tokens.size(); ++i) {
    if (tokens[i] != "PARAM" || tokens[i + 1] != "(") continue;
    const auto [parts, close] = bracket_at(tokens, i + 1);
    const int line = tokens[i].line;
    const auto* type = parts.empty()
                           ? knob_types.end()
                           : std::ranges::find(knob_types, parts[0][0].text, &KnobType::name);
    const bool is_named = parts.size() > 1 && parts[1].size() == 1 && parts[1][0].is_word();
    std::size_t index = 0;
    try {
      if (type == knob_types.end() || !is_named || parts.size() != (type->has_range ? 5 : 3)) {
        throw InputError(
            "write PARAM(float, name, default, lowest, highest), with int or a vector if you like; "
            "or PARAM(colour, name, vec3(r, g, b)); or PARAM(bool, name, true)");
      }
      const std::size_t last_line = std::min<std::size_t>(tokens[close].line, lines.size());
      index = add_knob(parameter_of(*type, parts), parts[1][0].text, lines[last_line - 1], file);
    } catch (const InputError& error) {
      mistakes.emplace(line, error.what());
    }
    // Even a wrong one is declared, so that its uses are not reported too.
    const std::string_view in_glsl = type != knob_types.end() ? type->in_glsl : "float";
    Tokens declaration = tokens_of(is_named ? formatted(" {0} {1} = {0}(spindrift_knob({2}));",
                                                        in_glsl, parts[1][0].text, index)
                                            : "");
    for (Token& token : declaration) token.line = line;
    const auto at =
        tokens.erase(tokens.begin() + i, tokens.begin() + std::min(close + 1, tokens.size() - 2));
    tokens.insert(at, declaration.begin() + 1, declaration.end() - 2);
    --i;
  }
}

}  // namespace spindrift::language
