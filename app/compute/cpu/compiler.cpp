#include "compute/cpu/compiler.h"

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "compute/kernel_source.h"
#include "core/error.h"
#include "core/files.h"
#include "core/subprocess.h"
#include "core/system.h"
#include "core/text.h"

namespace spindrift::cpu {
namespace {

void add_words(std::vector<std::string>& words, const char* variable, std::string_view otherwise) {
  const char* value = std::getenv(variable);
  for (const std::string_view word :
       split(value != nullptr && *value != 0 ? value : otherwise, ' ')) {
    if (!word.empty()) words.emplace_back(word);
  }
}

std::vector<std::string> command() {
  std::vector<std::string> words;
  add_words(words, "CXX", "c++");
  words.insert(words.end(), {"-std=c++17", "-pipe", "-shared", "-fPIC", "-g", "-w", "-march=native",
                             "-ffp-contract=off", "-fno-math-errno", "-fno-trapping-math"});
  // Shaders are written for compilers that inline all, and so can take `sin(iTime)` out of a loop.
  for (const char* limit : {"max-inline-insns-single=600", "inline-unit-growth=1000",
                            "large-function-growth=2000", "large-stack-frame-growth=100000"})
    words.push_back(formatted("--param={}", limit));
  add_words(words, "SPINDRIFT_CXXFLAGS", "-O2 -g1");
  return words;
}

std::string compile(std::vector<std::string> words, const std::string& source) {
  const PrivateFolder folder;
  const Path path = folder.path() / "kernel.so";
  words.insert(words.end(), {"-o", path.string(), "-x", "c++", "-"});
  Subprocess compiler(words);
  try {
    compiler.write(std::as_bytes(std::span(source)));
    compiler.finish();
  } catch (const Error& error) {
    throw Error("{}\n{}", compiler.messages(), error.what());
  }
  return read_file(path, largest_binary);
}

// A debugger reads the symbols from the file, so without a cache it gets a folder that lasts.
struct LoadedCode {
  explicit LoadedCode(KernelId id) {
    const std::vector<std::string> words = command();
    // A debugger is easier to use on one item at a time, but a derivative needs four.
    const bool is_stepped =
        std::ranges::contains(words, "-O0") && !id.user.text.contains("USES_DERIVATIVES 1");
    const std::string source = kernel_source(id, is_stepped ? Language::scalar : Language::vectors);
    const auto key = formatted("{} {}\n{}", processor_name(), join(words, " "), source);
    Binary binary = cached_binary(key, [&] { return compile(words, source); });
    if (binary.file.empty()) {
      write_file(binary.file = folder.emplace().path() / "kernel.so", binary.bytes);
    }
    entry = SharedLibrary{binary.file.string()}.find<Function>("entry");
  }

  using Function = void(std::uint32_t, std::uint32_t, std::uint32_t, std::uint32_t, const void*,
                        void* const*);
  std::optional<PrivateFolder> folder;
  Function* entry;
};

}  // namespace

Function build_user_kernel(KernelId id) {
  return [code = std::make_shared<LoadedCode>(id)](const Task& task) {
    code->entry(task.begin, task.end, task.y, task.z, task.args, task.buffers);
  };
}

}  // namespace spindrift::cpu
