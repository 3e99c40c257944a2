cmake_minimum_required(VERSION 3.22)
project(spindrift VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A desktop lab for GPU noise and particles")

option(SPINDRIFT_TESTS "Build the tests, benchmarks and examples" ON)
option(SPINDRIFT_CUDA "Build the CUDA backend if the CUDA Toolkit is found" ON)
option(SPINDRIFT_WERROR "Treat compiler warnings as errors" OFF)
set(SPINDRIFT_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# The modules go into the shared library too, which shows nothing of them.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)

# The compiler must not fuse a multiply and an add on its own: results are promised to the bit.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off
                    $<$<BOOL:${SPINDRIFT_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)  # GCC 12 sees overlaps in std::string that are not there.
endif()

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Dependencies)
include(Embed)
include(Module)
include(Sanitize)

add_subdirectory(kernels)
add_subdirectory(app)
add_subdirectory(packaging)

if(SPINDRIFT_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
  add_subdirectory(examples)
endif()
