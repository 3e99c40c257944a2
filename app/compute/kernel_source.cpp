#include "compute/kernel_source.h"

#include <algorithm>

#include "compute/gl/rewrite.h"
#include "core/error.h"
#include "core/files.h"
#include "core/source.h"
#include "core/system.h"
#include "core/text.h"

namespace spindrift {
namespace {

constexpr std::size_t digest_length = 16;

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

std::string expanded(std::initializer_list<std::string_view> paths, Language language) {
  const bool glsl = language == Language::glsl;
  const std::string source = expand_includes(paths, glsl ? LineMarks::unnamed : LineMarks::named);
  return glsl ? gl::with_loops_unrolled(gl::with_single_exits(source)) : source;
}

// Those that a user's code calls, which its heading lists. Each has names of its own.
std::string noises_for(std::string_view heading, Language language) {
  std::string source;
  for (const int dimensions : {2, 3, 4}) {
    const std::string suffix = formatted("_{}d", dimensions);
    source += heading.contains(suffix)
                  ? with_suffix(formatted("#define DIMENSIONS {}\n{}", dimensions,
                                          expanded({"user/noise.h"}, language)),
                                suffix)
                  : formatted("#define GROUP_SETUP{}\n", suffix);
  }
  return heading.contains("_curl")
             ? source + with_suffix(expanded({"user/curl.h"}, language), "_curl")
             : source;
}

}  // namespace

std::string kernel_source(KernelId id, Language language) {
  constexpr std::array preludes{"prelude/cuda.h", "prelude/opencl.h", "prelude/glsl.h",
                                "prelude/scalar.h", "prelude/vectors.h"};
  const bool glsl = language == Language::glsl;
  const std::string_view heading = id.user.text.substr(0, id.user.text.find("\n\n"));
  std::string kernel = expanded({id.path()}, language);
  if (glsl) kernel = gl::with_buffers_declared(kernel);
  const std::string prelude = expanded({preludes.at(static_cast<std::size_t>(language))}, language);
  if (heading.empty()) return constants_of(id) + prelude + kernel;
  return formatted(
      "{}#define FOR_A_USER\n#ifndef FAST_MATHS\n#define FAST_MATHS 0\n#endif\n{}\n{}{}{}#line "
      "1{}{}",
      constants_of(id), heading, prelude, noises_for(heading, language), kernel,
      glsl ? "" : formatted(" \"{}\"", plain_name(id.user.path)),
      id.user.text.substr(heading.size()));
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
