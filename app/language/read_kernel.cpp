#include "language/read_kernel.h"

#include <algorithm>

#include "core/embedded.h"
#include "core/error.h"
#include "core/text.h"
#include "language/emitter.h"
#include "language/glslang.h"
#include "language/knobs.h"
#include "language/macros.h"
#include "language/names.h"
#include "language/outline.h"
#include "language/sections.h"
#include "language/swarm_entry.h"

namespace spindrift {
namespace language {
namespace {

// A function that a kernel may define, and the `main` that calls it.
struct Entry {
  Role role;
  std::string_view name, result, parameter;
  std::size_t fewest, most;  // Parameters. A force's last is a float.
  std::string_view main;
};

constexpr auto plain_entries = std::to_array<Entry>({
    {Role::field, "field", "float", "float", 3, 3, "spindrift_give(field({}));"},
    {Role::force, "force", "vec3", "vec3", 3, 3,
     "spindrift_give(vec4(force(spindrift_first_four.xyz, spindrift_next_four.xyz, "
     "spindrift_first_four.w), 0.0));"},
    {Role::apply, "apply", "float", "float", 1, KernelFile::most_arrays,
     "spindrift_give(apply({}));"},
});

bool fits(const Entry& entry, const Outline::Function& function) {
  std::vector<std::string> types(function.parameters.size(), std::string(entry.parameter));
  if (types.size() < entry.fewest || types.size() > entry.most) return false;
  types.back() = "float";
  return function.name == entry.name && function.result == entry.result &&
         function.parameters == types;
}

class KernelReader {
 public:
  KernelReader(KernelFile& file, Mistakes& mistakes) : file_(file), mistakes_(mistakes) {}

  void read(std::string_view saved) {
    const std::string text = plain_text(saved);
    lines_ = split(text, '\n');
    const Sections sections = sections_of(lines_, mistakes_);
    file_.assignments = sections.assignments;
    for (const auto& [index, buffer] : sections.buffers) {
      if (const auto outline = take_up(buffer)) file_.buffers[index] = pass_of(buffer, *outline);
    }
    const auto outline = take_up(sections.image);
    if (!outline) return;
    if (outline->find("mainImage") != nullptr || !sections.buffers.empty()) {
      file_.image = pass_of(sections.image, *outline);
      file_.roles[Role::shader] = 2;
    } else if (!read_plain_entries(*outline)) {
      read_swarm(*outline);
    }
  }

 private:
  // Makes the section's code the present one.
  std::optional<Outline> take_up(const Section& section) {
    require_modest_macros(section.text);
    Mistakes found;
    Tokens tokens = tokens_of(preprocessed(section.text, found));
    mistakes_.insert(found.begin(), found.end());
    if (!found.empty()) return std::nullopt;
    take_knobs(tokens, lines_, file_, mistakes_);
    drop_fillers(tokens, mistakes_);
    settle_names(tokens);
    code_ = text_of(tokens);
    Outline outline(tokens);
    declared_ = outline.lines;
    return outline;
  }

  Program program_with(std::string_view main, Surroundings surroundings = {}) {
    Mistakes found;
    const std::vector<std::uint32_t> spirv =
        compiled(formatted("#line {0}\n{1}\n#line 1\n{2}\n#line {0}\n{3}", first_added_line,
                           embedded("shaders/user/library.glsl"), code_, main),
                 found);
    for (const auto& [line, cause] : found) {
      if (line == 0) {
        add_linker_mistake(cause);
      } else if (line < first_added_line) {
        mistakes_.emplace(line, cause);
      }
    }
    // All else is right, so a bracket has been left open.
    if (!found.empty() && mistakes_.empty())
      mistakes_.emplace(lines_.size(), "the file ends in the middle of a declaration");
    return mistakes_.empty() ? emit(spirv, surroundings) : Program();
  }

  // The linker names functions, each before a bracket, and no lines.
  void add_linker_mistake(std::string_view cause) {
    const std::string_view before = cause.substr(0, cause.find('(', cause.find(':')));
    const std::string name(before.substr(before.find_last_of(" ?") + 1));
    const int line = declared_.contains(name) ? declared_.at(name) : 0;
    mistakes_.emplace(
        line, cause.contains("Recursion")
                  ? formatted("{} calls itself, and GPUs cannot run recursion; use a loop", name)
              : cause.contains("No function definition")
                  ? formatted("{} is declared, but has no body", name)
                  : std::string(cause));
  }

  Pass pass_of(const Section& section, const Outline& outline) {
    const auto is_entry = [](const Outline::Function& each) {
      return each.name == "mainImage" && each.parameters.size() == 2 &&
             each.parameters[0] == "vec4&" && each.parameters[1].starts_with("vec2");
    };
    if (std::ranges::any_of(outline.functions, is_entry))
      return {program_with(embedded("shaders/user/pixel.glsl"), {.has_pixels = true}),
              section.channels};
    program_with("void main() {}");
    const Outline::Function* wrong = outline.find("mainImage");
    if (mistakes_.empty()) {
      mistakes_.emplace(
          wrong != nullptr ? wrong->line : section.line,
          formatted("{} {}",
                    wrong != nullptr   ? "this must be"
                    : section.line > 0 ? "this pass needs"
                                       : "after its buffers, a shader needs #pragma image and",
                    form_of(Role::shader)));
    }
    return {};
  }

  bool read_plain_entries(const Outline& outline) {
    for (const Entry& entry : plain_entries) {
      const auto function = std::ranges::find_if(
          outline.functions, [&](const auto& each) { return fits(entry, each); });
      if (function == outline.functions.end()) continue;
      std::vector<std::string> arguments;
      while (arguments.size() < function->parameters.size())
        arguments.push_back(formatted("uintBitsToFloat(intrinsic_input({}))", arguments.size()));
      const std::string list = join(arguments, ", ");
      std::string main = "void main() { ";
      vappend(main, entry.main, std::make_format_args(list));
      file_.programs[entry.role] = program_with(main + " }");
      file_.roles[entry.role] = arguments.size();
    }
    return !file_.roles.empty();
  }

  void read_swarm(const Outline& outline) {
    if (outline.find("update") == nullptr || !outline.structs.contains("Particle"))
      return explain_no_entry(outline);
    const SwarmEntry entry(outline);
    file_.start = program_with(entry.start, {.own_words = entry.own_words});
    file_.programs[Role::swarm] = program_with(entry.update, {.own_words = entry.own_words});
    file_.roles[Role::swarm] = entry.meets ? 2 : 1;
    file_.own_words = entry.own_words;
  }

  void explain_no_entry(const Outline& outline) {
    program_with("void main() {}");
    for (const Entry& entry : plain_entries) {
      if (const Outline::Function* wrong = outline.find(entry.name))
        mistakes_.emplace(wrong->line, formatted("this must be {}", form_of(entry.role)));
    }
    if (!mistakes_.empty()) return;
    throw Mistake(0, "it must define {}; or {}; or {}; or {}; or {}", form_of(Role::shader),
                  form_of(Role::field), form_of(Role::force), form_of(Role::swarm),
                  form_of(Role::apply));
  }

  KernelFile& file_;
  Mistakes& mistakes_;
  std::vector<std::string_view> lines_;
  std::string code_;
  std::map<std::string, int> declared_;
};

// A line for each, in the form that compilers use and editors understand.
std::string report_of(const Mistakes& mistakes, std::string_view path) {
  constexpr std::size_t most = 30;
  std::vector<std::string> lines;
  for (const auto& [line, cause] : mistakes) {
    lines.push_back(
        formatted("{}{}: {}", printable(path), line > 0 ? formatted(":{}", line) : "", cause));
    if (lines.size() < most) continue;
    lines.back() = formatted("{}: and {} more", printable(path), mistakes.size() - most + 1);
    break;
  }
  return join(lines, "\n");
}

}  // namespace
}  // namespace language

std::shared_ptr<const KernelFile> read_kernel(const Path& path) {
  return parse_kernel(read_file(path, KernelFile::largest), path.string());
}

std::shared_ptr<const KernelFile> parse_kernel(std::string_view text, const std::string& path) {
  if (text.size() > KernelFile::largest)
    throw InputError("{} is over the limit of {} KiB", printable(path), KernelFile::largest >> 10);
  const auto file = std::make_shared<KernelFile>();
  file->path = path;
  language::Mistakes mistakes;
  try {
    language::KernelReader(*file, mistakes).read(text);
  } catch (const language::Mistake& mistake) {
    mistakes.emplace(mistake.line < language::first_added_line ? mistake.line : 0, mistake.what());
  }
  if (!mistakes.empty()) throw InputError("{}", language::report_of(mistakes, path));
  return file;
}

}  // namespace spindrift
