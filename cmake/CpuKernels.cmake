# Compiles the kernels ahead of time for the CPU, once for each instruction set that is asked for.

# SPINDRIFT_INSTRUCTION_SETS has Highway's names for them, widest first.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(SPINDRIFT_INSTRUCTION_SETS AVX3 AVX2 SSE4)
  set(flags_AVX3 -march=skylake-avx512 -maes)
  # A splat asks for its pixel to write to, which Haswell itself takes as no instruction.
  set(flags_AVX2 -march=haswell -mtune=generic -maes -mprfchw)
  set(flags_SSE4 -msse4.2 -DHWY_DISABLE_PCLMUL_AES)

  if(NOT SPINDRIFT_NATIVE_SET)
    try_run(status built SOURCE_FROM_CONTENT native_set.cpp [[
      #include <hwy/targets.h>
      #include <cstdio>
      int main() {
        const auto sets = hwy::SupportedTargets();
        std::fputs((sets & HWY_AVX3) ? "AVX3" : (sets & HWY_AVX2) ? "AVX2" : "SSE4", stdout);
      }]] NO_CACHE LINK_LIBRARIES hwy::hwy RUN_OUTPUT_STDOUT_VARIABLE widest)
    set(SPINDRIFT_NATIVE_SET "${widest}" CACHE STRING "The instruction set of this processor" FORCE)
  endif()
else()
  set(SPINDRIFT_INSTRUCTION_SETS STATIC_TARGET)
  set(SPINDRIFT_NATIVE_SET STATIC_TARGET)
endif()

# Left to itself, GCC copies structs of vectors through memory, and in halves that stall the
# next load. That costs simplex noise two thirds of its speed. It also regroups the hash's
# exclusive ors, so that a cell's corners no longer share them.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(kernel_flags --param=sra-max-scalarization-size-Ospeed=65536
                   --param=sra-max-propagations=1000 -fno-tree-reassoc)
  list(APPEND flags_AVX3 -mmove-max=512)
  list(APPEND flags_AVX2 -mmove-max=256)
endif()

function(spindrift_kernel_objects target)
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/include/compute)
  target_link_libraries(${target} PRIVATE spindrift::kernels hwy::hwy)
  # Sanitizers would make the longest part of the build many times longer.
  set_target_properties(${target} PROPERTIES UNSANITIZED ON)
endfunction()

foreach(set IN LISTS SPINDRIFT_INSTRUCTION_SETS)
  spindrift_kernel_objects(spindrift_${set})
  target_compile_options(spindrift_${set} PRIVATE $<$<CONFIG:Release>:-O3> ${kernel_flags} ${flags_${set}})
  foreach(path IN LISTS SPINDRIFT_CPU_KERNELS)
    get_property(prefix GLOBAL PROPERTY cpu_prefix_${path})
    string(MAKE_C_IDENTIFIER ${path}_${set} symbol)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/cpu_kernels/${symbol}.cpp)
    file(CONFIGURE OUTPUT ${source} CONTENT [[
@prefix@#define KERNEL_PATH "@path@"
#define KERNEL_SYMBOL @symbol@
#include "compute/cpu/instantiate.h"
]] @ONLY)
    target_sources(spindrift_${set} PRIVATE ${source})
    string(APPEND declarations_${set} "Entry ${symbol}(int variant);\n")
    string(APPEND rows_${set} "      {\"${path}\", HWY_${set}, ${symbol}},\n")
  endforeach()
endforeach()

# spindrift_cpu_kernels(TARGET SET...) gives whatever links TARGET those sets' kernels, and the
# catalog of them that app/compute/cpu/catalog.h declares.
function(spindrift_cpu_kernels target)
  set(catalog ${CMAKE_CURRENT_BINARY_DIR}/cpu_kernels/${target}.cpp)
  spindrift_kernel_objects(${target} ${catalog})
  foreach(set IN LISTS ARGN)
    string(APPEND declarations "${declarations_${set}}")
    string(APPEND rows "${rows_${set}}")
    target_link_libraries(${target} INTERFACE $<TARGET_OBJECTS:spindrift_${set}>)
    add_dependencies(${target} spindrift_${set})
  endforeach()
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
endfunction()
