#include "compute/cpu/compiler.h"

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
  words.insert(words.end(),
               {"-std=c++17", "-pipe", "-shared", "-fPIC", "-g", "-w", "-Werror=return-type",
                "-march=native", "-ffp-contract=off", "-fno-math-errno", "-fno-trapping-math"});
  add_words(words, "SPINDRIFT_CXXFLAGS", "-O3");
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
    const std::string source = kernel_source(id, Language::scalar);
    const std::vector<std::string> words = command();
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
