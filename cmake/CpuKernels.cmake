# Compiles the kernels ahead of time for the CPU, once for each instruction set that is asked for.

# SPINDRIFT_INSTRUCTION_SETS has Highway's names for them, widest first.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(SPINDRIFT_INSTRUCTION_SETS AVX3 AVX2 SSE4)
  set(flags_AVX3 -march=skylake-avx512 -maes)
  # A splat asks for its pixel to write to, which Haswell itself takes as no instruction.
  set(flags_AVX2 -march=haswell -mtune=generic -maes -mprfchw)
  set(flags_SSE4 -msse4.2 -DHWY_DISABLE_PCLMUL_AES)

  if(CMAKE_CROSSCOMPILING)
    # There is no telling where it will run.
    set(SPINDRIFT_NATIVE_SET AVX3 AVX2 SSE4 CACHE STRING "The instruction sets of the program")
  elseif(NOT SPINDRIFT_NATIVE_SET)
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
  # Scheduling interleaves a point's long chains of dependent steps. In the walks it only adds spills.
  set(flags_noise/points.h -fschedule-insns -fsched-pressure)
  set(flags_noise/warped_grid.h ${flags_noise/points.h})
  list(APPEND flags_AVX3 -mmove-max=512)
  list(APPEND flags_AVX2 -mmove-max=256)
endif()

# These have the most variants, and build in two thirds of the time.
set(as_fast_at_O2 noise/cellular_grid.h noise/points.h noise/warped_grid.h)

function(spindrift_kernel_objects target)
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/include/compute)
  target_link_libraries(${target} PRIVATE spindrift::kernels hwy::hwy)
  # Sanitizers would make the longest part of the build many times longer.
  set_target_properties(${target} PROPERTIES UNSANITIZED ON)
endfunction()

# Makes the target spindrift_BUILD of the kernels that follow, and its part of the catalog.
function(spindrift_kernel_build build set one_item)
  spindrift_kernel_objects(spindrift_${build})
  target_compile_options(spindrift_${build} PRIVATE
    ${kernel_flags} ${flags_${set}} $<$<BOOL:${one_item}>:-DONE_ITEM>)
  if(NOT one_item)
    # Reading these is nine tenths of the work on a small kernel.
    target_precompile_headers(spindrift_${build} PRIVATE
      <array> <atomic> <bit> <cmath> <functional> <span> <string_view> <hwy/highway.h>)
  endif()
  foreach(path IN LISTS ARGN)
    get_property(prefix GLOBAL PROPERTY cpu_prefix_${path})
    string(MAKE_C_IDENTIFIER ${path}_${build} symbol)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/cpu_kernels/${symbol}.cpp)
    file(CONFIGURE OUTPUT ${source} CONTENT [[
@prefix@#define KERNEL_PATH "@path@"
#define KERNEL_SYMBOL @symbol@
#include "compute/cpu/instantiate.h"
]] @ONLY)
    target_sources(spindrift_${build} PRIVATE ${source})
    if(NOT one_item)
      set(flags ${flags_${path}})
      if(NOT path IN_LIST as_fast_at_O2)
        list(APPEND flags $<$<CONFIG:Release>:-O3>)
      endif()
      set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "${flags}")
    endif()
    string(APPEND declarations_${build} "Entry ${symbol}(int variant);\n")
    string(APPEND rows_${build} "      {\"${path}\", HWY_${set}, ${one_item}, ${symbol}},\n")
  endforeach()
  return(PROPAGATE declarations_${build} rows_${build})
endfunction()

foreach(set IN LISTS SPINDRIFT_INSTRUCTION_SETS)
  spindrift_kernel_build(${set} ${set} false ${SPINDRIFT_CPU_KERNELS})
  list(APPEND SPINDRIFT_KERNEL_BUILDS ${set})
  # One item gains nothing from AVX-512.
  if(NOT set STREQUAL AVX3)
    spindrift_kernel_build(one_item_${set} ${set} true ${SPINDRIFT_ONE_ITEM_KERNELS})
    list(APPEND SPINDRIFT_KERNEL_BUILDS one_item_${set})
  endif()
endforeach()

# spindrift_cpu_kernels(TARGET BUILD...) gives whatever links TARGET those builds' kernels, and the
# catalog of them that app/compute/cpu/catalog.h declares.
function(spindrift_cpu_kernels target)
  set(catalog ${CMAKE_CURRENT_BINARY_DIR}/cpu_kernels/${target}.cpp)
  spindrift_kernel_objects(${target} ${catalog})
  foreach(set IN LISTS ARGN)
    string(APPEND declarations "${declarations_${set}}")
    string(APPEND rows "${rows_${set}}")
    # CMake counts a precompiled header among the objects.
    target_link_libraries(${target} INTERFACE
      "$<FILTER:$<TARGET_OBJECTS:spindrift_${set}>,EXCLUDE,[.](gch|pch)$>")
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

spindrift_cpu_kernels(spindrift_all_kernels ${SPINDRIFT_KERNEL_BUILDS})
spindrift_cpu_kernels(spindrift_native_kernels ${SPINDRIFT_NATIVE_SET})
