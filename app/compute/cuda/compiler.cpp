#include "compute/cuda/compiler.h"

#include <algorithm>
#include <vector>

#include "compute/cuda/api.h"
#include "compute/kernel_source.h"
#include "core/error.h"
#include "core/system.h"

namespace spindrift::cuda {
namespace {

// On the loader's path, in the toolkit of the build, or in one of this machine's. The driver cannot
// run what a later major version makes.
SharedLibrary open_nvrtc() {
  std::vector<std::filesystem::path> folders{"", NVRTC_FOLDER};
  for (const std::filesystem::path toolkit :
       {environment("CUDA_HOME"), environment("CUDA_PATH"), std::string("/usr/local/cuda")}) {
    if (!toolkit.is_absolute()) continue;
    for (const char* folder : {"lib64", "lib", "bin/x64", "bin"})
      folders.push_back(toolkit / folder);
  }
  const int newest = driver_version() > 0 ? driver_version() / 1000 : 13;
  std::vector<std::string> names;
  for (int major = newest; major >= std::min(oldest_major, newest); --major) {
    for (const auto& folder : folders) {
      names.push_back((folder / formatted("libnvrtc.so.{}", major)).string());
      names.push_back((folder / formatted("nvrtc64_{}0_0.dll", major)).string());
    }
  }
  try {
    return SharedLibrary(names);
  } catch (const Error& error) {
    throw Error("{}; it is NVRTC, from the CUDA Toolkit or from pip's {}", error.what(),
                newest > 12 ? "nvidia-cuda-nvrtc" : "nvidia-cuda-nvrtc-cu12");
  }
}

struct Nvrtc {
  // NVRTC opens its other half by name alone, which finds it off the path only if it is loaded.
  Nvrtc() {
    int major = 0;
    int minor = 0;
    nvrtcVersion(&major, &minor);
    version = formatted("{}.{}", major, minor);
    std::vector<std::string> builtins;
    for (const std::string& name :
         {"libnvrtc-builtins.so." + version, formatted("nvrtc-builtins64_{}{}.dll", major, minor)})
      builtins.insert(builtins.end(), {(library.folder() / name).string(), name});
    SharedLibrary{builtins};  // NOLINT(*-unused-raii)
  }

  SharedLibrary library = open_nvrtc();
  std::string version;
  SPINDRIFT_NVRTC_FUNCTIONS(SPINDRIFT_CUDA_FUNCTION)
};

const Nvrtc& nvrtc() {
  static const Nvrtc functions;
  return functions;
}

void destroy(Program program) { nvrtc().nvrtcDestroyProgram(&program); }

template <class GetSize, class Get>
std::string output_of(Program program, GetSize get_size, Get get) {
  std::size_t size = 0;
  get_size(program, &size);
  std::string output(size, '\0');
  get(program, output.data());
  return output;
}

std::string compile(KernelId id, const std::string& source, std::span<const char* const> options) {
  const Nvrtc& api = nvrtc();
  Program program = nullptr;
  if (api.nvrtcCreateProgram(&program, source.c_str(), "kernel", 0, nullptr, nullptr) != success) {
    throw Error("nvrtcCreateProgram failed for {}", id.path());
  }
  const Handle<Program, destroy> owner(program);
  if (api.nvrtcCompileProgram(program, static_cast<int>(options.size()), options.data()) !=
      success) {
    throw Error("{} does not compile:\n{}", id.path(),
                output_of(program, api.nvrtcGetProgramLogSize, api.nvrtcGetProgramLog).c_str());
  }
  return output_of(program, api.nvrtcGetCUBINSize, api.nvrtcGetCUBIN);
}

}  // namespace

void require_compiler(int architecture) {
  int count = 0;
  nvrtc().nvrtcGetNumSupportedArchs(&count);
  std::vector<int> known(count);
  nvrtc().nvrtcGetSupportedArchs(known.data());
  if (std::ranges::find(known, architecture) == known.end()) {
    throw Error("this GPU is sm_{}, and NVRTC {} compiles only for sm_{}", architecture,
                nvrtc().version, join(known, ", "));
  }
}

std::string compile_cubin(KernelId id, int architecture) {
  const std::string source = kernel_source(id, Language::cuda);
  const std::string target = formatted("--gpu-architecture=sm_{}", architecture);
  // Users' code may meet subnormal numbers, which NVIDIA's OpenGL takes as zero.
  const std::array options{target.c_str(), "--std=c++17", "--fmad=false", "--generate-line-info",
                           id.user.text.empty() ? "--ftz=false" : "--ftz=true"};
  const auto key = formatted("NVRTC {} {}\n{}", nvrtc().version, join(options, " "), source);
  return cached_binary(key, [&] { return compile(id, source, options); }).bytes;
}

}  // namespace spindrift::cuda
