#include "compute/cuda/compiler.h"

#include <nvrtc.h>

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "compute/kernel_source.h"
#include "core/error.h"
#include "core/system.h"

namespace spindrift::cuda {
namespace {

// On the loader's path, in the toolkit of the build, or in one of this machine's.
std::vector<std::string> nvrtc_names() {
  std::vector<std::string> names{NVRTC_NAME, NVRTC_FOLDER "/" NVRTC_NAME};
  const char* usual = "/usr/local/cuda";
  for (const char* toolkit :
       std::array<const char*, 3>{std::getenv("CUDA_HOME"), std::getenv("CUDA_PATH"), usual}) {
    if (toolkit == nullptr || *toolkit != '/') continue;
    for (const char* folder : {"lib64", "lib"})
      names.push_back(formatted("{}/{}/" NVRTC_NAME, toolkit, folder));
  }
  return names;
}

struct Nvrtc {
  // NVRTC opens its other half by name alone, which finds it off the path only if it is loaded.
  Nvrtc() {
    int major = 0;
    int minor = 0;
    nvrtcVersion(&major, &minor);
    version = formatted("{}.{}", major, minor);
    const std::string builtins = "libnvrtc-builtins.so." + version;
    SharedLibrary{builtins, (library.folder() / builtins).string()};  // NOLINT(*-unused-raii)
  }

  SharedLibrary library{nvrtc_names()};
  std::string version;

  SPINDRIFT_IMPORT(nvrtcCompileProgram);
  SPINDRIFT_IMPORT(nvrtcCreateProgram);
  SPINDRIFT_IMPORT(nvrtcDestroyProgram);
  SPINDRIFT_IMPORT(nvrtcGetCUBIN);
  SPINDRIFT_IMPORT(nvrtcGetCUBINSize);
  SPINDRIFT_IMPORT(nvrtcGetNumSupportedArchs);
  SPINDRIFT_IMPORT(nvrtcGetProgramLog);
  SPINDRIFT_IMPORT(nvrtcGetProgramLogSize);
  SPINDRIFT_IMPORT(nvrtcGetSupportedArchs);
  SPINDRIFT_IMPORT(nvrtcVersion);
};

const Nvrtc& nvrtc() {
  static const Nvrtc functions;
  return functions;
}

void destroy(nvrtcProgram program) { nvrtc().nvrtcDestroyProgram(&program); }

template <class GetSize, class Get>
std::string output_of(nvrtcProgram program, GetSize get_size, Get get) {
  std::size_t size = 0;
  get_size(program, &size);
  std::string output(size, '\0');
  get(program, output.data());
  return output;
}

std::string compile(KernelId id, const std::string& source, std::span<const char* const> options) {
  const Nvrtc& api = nvrtc();
  nvrtcProgram program = nullptr;
  if (api.nvrtcCreateProgram(&program, source.c_str(), "kernel", 0, nullptr, nullptr) !=
      NVRTC_SUCCESS) {
    throw Error("nvrtcCreateProgram failed for {}", id.path());
  }
  const Handle<nvrtcProgram, destroy> owner(program);
  if (api.nvrtcCompileProgram(program, static_cast<int>(options.size()), options.data()) !=
      NVRTC_SUCCESS) {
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
    throw Error("this GPU is sm_{}, and CUDA Toolkit {} compiles only for sm_{}", architecture,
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
