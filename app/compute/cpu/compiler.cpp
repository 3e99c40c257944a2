#include "compute/cpu/compiler.h"

#include <algorithm>
#include <optional>

#include "compute/kernel_source.h"
#include "core/error.h"
#include "core/files.h"
#include "core/subprocess.h"
#include "core/system.h"
#include "core/text.h"

namespace spindrift::cpu {
namespace {

std::vector<std::string> command() {
  std::vector<std::string> words = words_from("CXX", "c++");
  for (const std::string& flag : shared_library_flags()) words.push_back(flag);
  words.insert(words.end(), {"-std=c++17", "-pipe", "-g", "-w", "-march=native",
                             "-ffp-contract=off", "-fno-math-errno", "-fno-trapping-math"});
  // Shaders are written for compilers that inline all, and so can take `sin(iTime)` out of a loop.
  for (const char* limit : {"max-inline-insns-single=600", "inline-unit-growth=1000",
                            "large-function-growth=2000", "large-stack-frame-growth=100000"})
    words.push_back(formatted("--param={}", limit));
  for (const std::string& flag : words_from("SPINDRIFT_CXXFLAGS", "-O2 -g1")) words.push_back(flag);
  return words;
}

Subprocess start_compiler(const std::vector<std::string>& words) try {
  return Subprocess(words);
} catch (const Error& error) {
  throw Error(
      "{}; on cpu your own kernels need GCC's C++ compiler, so install it or choose another "
      "backend",
      error.what());
}

std::string compile(std::vector<std::string> words, const std::string& source) {
  const PrivateFolder folder;
  const Path path = folder.path() / "kernel.bin";
  words.insert(words.end(), {"-o", path.string(), "-x", "c++", "-"});
  Subprocess compiler = start_compiler(words);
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
      write_file(binary.file = folder.emplace().path() / "kernel.bin", binary.bytes);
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
