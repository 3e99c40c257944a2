# spindrift_cpu_kernels(TARGET) compiles every kernel once for each instruction set, and writes
# the catalog that app/compute/cpu/catalog.h declares.

function(spindrift_cpu_kernels target)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(sets AVX3 AVX2 SSE4)
    set(flags_AVX3 -march=skylake-avx512 -maes)
    # A splat asks for its pixel to write to, which Haswell itself takes as no instruction.
    set(flags_AVX2 -march=haswell -mtune=generic -maes -mprfchw)
    set(flags_SSE4 -msse4.2 -DHWY_DISABLE_PCLMUL_AES)
  else()
    set(sets STATIC_TARGET)
  endif()

  # Left to itself, GCC copies structs of vectors through memory, and in halves that stall the
  # next load. That costs simplex noise two thirds of its speed. It also regroups the hash's
  # exclusive ors, so that a cell's corners no longer share them.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    set(flags --param=sra-max-scalarization-size-Ospeed=65536 --param=sra-max-propagations=1000
              -fno-tree-reassoc)
    if(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
      list(APPEND flags_AVX3 -mmove-max=512)
      list(APPEND flags_AVX2 -mmove-max=256)
    endif()
  endif()

  # Sanitizers would make the longest part of the build many times longer.
  add_library(${target}_kernels OBJECT)
  set_target_properties(${target}_kernels PROPERTIES UNSANITIZED ON)
  foreach(property INCLUDE_DIRECTORIES LINK_LIBRARIES)
    get_target_property(value ${target} ${property})
    set_target_properties(${target}_kernels PROPERTIES ${property} "${value}")
  endforeach()
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_kernels>)

  foreach(entry IN LISTS SPINDRIFT_KERNELS)
    string(REGEX MATCH "^(.+):([0-9]+)$" _ ${entry})
    set(path ${CMAKE_MATCH_1})
    set(variants ${CMAKE_MATCH_2})
    foreach(set IN LISTS sets)
      string(MAKE_C_IDENTIFIER ${path}_${set} symbol)
      set(source ${CMAKE_CURRENT_BINARY_DIR}/cpu_kernels/${symbol}.cpp)
      file(CONFIGURE OUTPUT ${source} CONTENT [[
#define KERNEL_PATH "@path@"
#define KERNEL_VARIANTS @variants@
#define KERNEL_SYMBOL @symbol@
#include "compute/cpu/instantiate.h"
]] @ONLY)
      target_sources(${target}_kernels PRIVATE ${source})
      set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "${flags};${flags_${set}}")
      string(APPEND declarations "Entry ${symbol}(int variant);\n")
      string(APPEND rows "      {\"${path}\", ${variants}, HWY_${set}, ${symbol}},\n")
    endforeach()
  endforeach()

  set(catalog ${CMAKE_CURRENT_BINARY_DIR}/cpu_kernels/catalog.cpp)
  file(CONFIGURE OUTPUT ${catalog} CONTENT [[
#include <hwy/targets.h>
#include "compute/cpu/catalog.h"
namespace spindrift::cpu {
@declarations@
std::span<const BuiltKernel> catalog() {
  static constexpr BuiltKernel kernels[] = {
@rows@  };
  return kernels;
}
}
]] @ONLY)
  target_sources(${target} PRIVATE ${catalog})
endfunction()
