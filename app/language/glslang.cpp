#include "language/glslang.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>

#include <algorithm>
#include <charconv>
#include <mutex>

#include "core/handle.h"
#include "core/text.h"

namespace spindrift::language {
namespace {

constexpr auto glslang_messages =
    static_cast<glslang_messages_t>(GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_CASCADING_ERRORS_BIT |
                                    GLSLANG_MSG_SUPPRESS_WARNINGS_BIT);

// From "'name' : what is wrong", where the name may be empty.
std::string cause_in(std::string_view text) {
  std::string cause(trim(text.starts_with("'' :") ? text.substr(4) : text));
  if (cause.ends_with("expecting COMMA or SEMICOLON") || cause.ends_with("expecting SEMICOLON"))
    return "a semicolon is missing before this";
  if (cause.starts_with("syntax error")) {
    cause = lowercase(cause);
    std::ranges::replace(cause, '_', ' ');
  }
  // A user's types have no storage class or precision worth telling.
  constexpr auto plainer = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{" temp ", " "},
       {" global ", " "},
       {" highp ", " "},
       {"  ", " "},
       {"type ' ", "type '"},
       {"from ' ", "from '"},
       {"to ' ", "to '"},
       {"' : ", "': "},
       {"unexpected end of file", "the file ends too soon"},
       {"2-component vector of float", "vec2"},
       {"3-component vector of float", "vec3"},
       {"4-component vector of float", "vec4"},
       {"spindrift_", ""},
       {"_renamed", ""}});
  for (const auto& [from, to] : plainer) {
    for (std::size_t at = 0; (at = cause.find(from, at)) != std::string::npos;)
      cause.replace(at, from.size(), to);
  }
  return printable(cause);
}

// Its lines are "ERROR: 0:12: cause", or from the linker "ERROR: Linking fragment stage: cause".
void add_errors(std::string_view log, Mistakes& mistakes) {
  constexpr std::string_view placed = "ERROR: 0:";
  std::set<int> found;
  for (const std::string_view line : split(log, '\n')) {
    if (!line.starts_with(placed) || line.contains("compilation terminated")) continue;
    int number = 0;
    const char* end = line.data() + line.size();
    const char* rest = std::from_chars(line.data() + placed.size(), end, number).ptr;
    // The rest of a line's errors mostly follow from its first.
    if (found.insert(number).second || line.contains("undeclared"))
      mistakes.emplace(number, cause_in(trim({std::min(rest + 1, end), end})));
  }
  if (found.empty())
    mistakes.emplace(0,
                     cause_in(log.substr(log.contains("stage: ") ? log.find("stage: ") + 7 : 0)));
}

class Shader {
 public:
  explicit Shader(const std::string& text)
      : text_("#version 460\n#define HW_PERFORMANCE 1\n#line 1\n" + text + '\n') {
    static std::once_flag once;
    std::call_once(once, glslang_initialize_process);
    input_.language = GLSLANG_SOURCE_GLSL;
    input_.stage = GLSLANG_STAGE_FRAGMENT;
    input_.client = GLSLANG_CLIENT_OPENGL;
    input_.client_version = GLSLANG_TARGET_OPENGL_450;
    input_.target_language = GLSLANG_TARGET_SPV;
    input_.target_language_version = GLSLANG_TARGET_SPV_1_0;
    input_.code = text_.c_str();
    input_.default_version = 460;
    input_.default_profile = GLSLANG_CORE_PROFILE;
    input_.messages = glslang_messages;
    input_.resource = glslang_default_resource();
    shader_.reset(glslang_shader_create(&input_));
  }

  // Runs `glslang_shader_preprocess` or `glslang_shader_parse`.
  template <class Stage>
  bool passes(Stage stage, Mistakes& mistakes) {
    const bool passed = stage(shader_.get(), &input_) != 0;
    if (!passed) add_errors(glslang_shader_get_info_log(shader_.get()), mistakes);
    return passed;
  }
  [[nodiscard]] glslang_shader_t* get() const { return shader_.get(); }

 private:
  std::string text_;
  glslang_input_t input_{};  // NOLINT(bugprone-invalid-enum-default-initialization): set above.
  Handle<glslang_shader_t*, glslang_shader_delete> shader_;
};

}  // namespace

std::string preprocessed(const std::string& text, Mistakes& mistakes) {
  Shader shader(text);
  if (!shader.passes(glslang_shader_preprocess, mistakes)) return {};
  const std::string_view code = glslang_shader_get_preprocessed_code(shader.get());
  return std::string(code.substr(code.find('\n', code.find("#line")) + 1));
}

std::vector<std::uint32_t> compiled(const std::string& text, Mistakes& mistakes) {
  Shader shader(text);
  if (!shader.passes(glslang_shader_preprocess, mistakes) ||
      !shader.passes(glslang_shader_parse, mistakes))
    return {};
  const Handle<glslang_program_t*, glslang_program_delete> program(glslang_program_create());
  glslang_program_add_shader(program.get(), shader.get());
  if (glslang_program_link(program.get(), glslang_messages) == 0) {
    add_errors(glslang_program_get_info_log(program.get()), mistakes);
    return {};
  }
  glslang_spv_options_t options{};
  options.generate_debug_info = options.disable_optimizer = true;
  glslang_program_SPIRV_generate_with_options(program.get(), GLSLANG_STAGE_FRAGMENT, &options);
  const std::uint32_t* words = glslang_program_SPIRV_get_ptr(program.get());
  return {words, words + glslang_program_SPIRV_get_size(program.get())};
}

}  // namespace spindrift::language
