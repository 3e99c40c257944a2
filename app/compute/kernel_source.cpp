#include "compute/kernel_source.h"

#include <algorithm>
#include <charconv>

#include "compute/gl/rewrite.h"
#include "core/error.h"
#include "core/files.h"
#include "core/source.h"
#include "core/system.h"
#include "core/text.h"

namespace spindrift {
namespace {

constexpr std::size_t digest_length = 16;
// GLSL cannot name a file, so there a user's lines are those after this one.
constexpr int last_built_in_line = 30000;

std::string digest(std::string_view bytes) {
  return formatted("{:016x}", std::hash<std::string_view>()(bytes));
}

std::string constants_of(KernelId id) {
  std::string text = formatted("#define GROUP_SIZE {}\n", id.group_size);
  for (std::size_t index = 0; const Specialisation& each : id.declaration->specialisations) {
    // A comparison is a truth value to GLSL and to every preprocessor alike.
    append(text, "#define {} ({}{})\n", each.name, id.declaration->value_in(id.variant, index++),
           each.is_switch ? " == 1" : "");
  }
  return text;
}

// A name that needs no escaping in any compiler's #line. A debugger finds the file by it.
std::string plain_name(std::string_view path) {
  std::string name = std::filesystem::absolute(path).generic_string();
  std::ranges::replace_if(
      name, [](unsigned char c) { return c < ' ' || c == '"' || c == '\\' || c == '?'; }, '_');
  return name;
}

// Compilers write "name:12" or "name(12)". Zero if `log` has neither.
int line_after(std::string_view name, std::string_view log) {
  int line = 0;
  for (std::size_t at = log.find(name); at != std::string_view::npos && line == 0;
       at = log.find(name, at + 1)) {
    const std::string_view rest = log.substr(std::min(at + name.size() + 1, log.size()));
    std::from_chars(rest.data(), rest.data() + rest.size(), line);
  }
  return line;
}

// Zero or less if it is not the user's. An error inside a macro names their line further on, in
// `rest`.
int users_line(KernelId id, std::string_view error, std::string_view rest) {
  // NVIDIA's OpenCL ignores #line.
  if (const int line = line_after("<kernel>", error)) {
    const std::string source = kernel_source(id, Language::opencl);
    return line - static_cast<int>(std::ranges::count(source, '\n') -
                                   std::ranges::count(id.user.text, '\n'));
  }
  return std::max(line_after(plain_name(id.user.path), rest),
                  line_after("0", error) - last_built_in_line);
}

// What an error's line says, less the places and codes before it, and in the user's own names.
std::string cause_in(std::string_view error) {
  for (std::size_t colon = 0; (colon = error.find(": ")) != std::string_view::npos;) {
    const std::string_view part = error.substr(0, colon);
    if (lowercase(part).find("error") == std::string_view::npos &&
        part.find_first_of("0123456789") == std::string_view::npos)
      break;
    if (part.find_first_of("'\"") != std::string_view::npos && !part.contains('/')) break;
    error.remove_prefix(colon + 2);
  }
  std::string cause(trim(error));
  for (const std::string_view added : {"user_", "Knobs, ", "knobs, "}) {
    for (std::size_t at = 0; (at = cause.find(added, at)) != std::string::npos;)
      cause.erase(at, added.size());
  }
  return cause;
}

}  // namespace

std::string kernel_source(KernelId id, Language language) {
  constexpr std::array preludes{"prelude/cuda.h", "prelude/opencl.h", "prelude/glsl.h",
                                "prelude/scalar.h"};
  constexpr std::array vectors{"user/as_cpp.h", "user/as_opencl.h", "user/as_glsl.h",
                               "user/as_cpp.h"};
  const auto index = static_cast<std::size_t>(language);
  const bool glsl = language == Language::glsl;
  const LineMarks marks = glsl ? LineMarks::unnamed : LineMarks::named;

  std::string source = constants_of(id);
  source += id.user.text.empty() ? expand_includes({preludes.at(index), id.path()}, marks)
                                 : expand_includes({preludes.at(index), "user/noise.h",
                                                    vectors.at(index), "user/library.h", id.path()},
                                                   marks);
  if (glsl)
    source = gl::with_loops_unrolled(gl::with_single_exits(gl::with_buffers_declared(source)));
  if (id.user.text.empty()) return source;
  const std::string mark = glsl ? std::to_string(last_built_in_line + 1)
                                : formatted("1 \"{}\"", plain_name(id.user.path));
  return formatted("{}#line {}\n{}", source, mark, id.user.text);
}

void blame_user_code(KernelId id, std::string_view log) {
  for (const std::string_view line : split(log, '\n')) {
    const std::string lower = lowercase(line);
    if (!lower.contains("error:") && !lower.contains(": error")) continue;
    const int number = users_line(id, line, log.substr(line.data() - log.data()));
    const std::string place = number > 0 ? formatted(":{}", number) : "";
    throw InputError("{}{}: {}", printable(id.user.path), place, printable(cause_in(line)));
  }
}

Binary cached_binary(std::string_view key, const std::function<std::string()>& compile) {
  const Path folder = cache_folder();
  if (folder.empty()) return {compile(), {}};
  const Path path = folder / (digest(key) + ".bin");

  // A file is a binary and then its digest: drivers crash on damaged ones.
  try {
    const std::string file = read_file(path, largest_binary);
    std::string binary = file.substr(0, file.size() - std::min(digest_length, file.size()));
    if (file.ends_with(digest(binary))) return {std::move(binary), path};
  } catch (const Error&) {
    // Not cached yet.
  }
  std::string binary = compile();
  try {
    write_file(path, binary + digest(binary));
    return {std::move(binary), path};
  } catch (const Error&) {
    return {std::move(binary), {}};  // The next run compiles it again.
  }
}

}  // namespace spindrift
