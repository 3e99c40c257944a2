cmake_minimum_required(VERSION 4.4)
project(spindrift VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "A desktop lab for GPU noise and particles")

# GPU servers have GCC 13.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  message(FATAL_ERROR "Spindrift needs GCC 13 or later, and this is ${CMAKE_CXX_COMPILER_VERSION}")
endif()

option(SPINDRIFT_PROGRAM "Build the program, and not only the library" ON)
option(SPINDRIFT_TESTS "Build the tests, benchmarks and examples" ON)
option(SPINDRIFT_PYTHON "Build the Python package, which takes nanobind" OFF)
option(SPINDRIFT_WERROR "Treat compiler warnings as errors" OFF)
option(SPINDRIFT_UNITY_BUILD "Compile several files at a time, which is quicker from scratch" ON)
set(SPINDRIFT_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# The modules go into the shared library too, which shows nothing of them.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)

# The compiler must not fuse a multiply and an add on its own: results are promised to the bit.
add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-ffp-contract=off>"
                    $<$<AND:$<COMPILE_LANGUAGE:C,CXX>,$<BOOL:${SPINDRIFT_WERROR}>>:-Werror>)
# The kernels ask for -O3 themselves. The rest gains nothing from it, and would take longer to build.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
# A C++ runtime of their own lets the program and the library run where the system's, or a game's,
# is older. Hidden, it cannot be mixed up with the one that drivers and other libraries use.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT SPINDRIFT_SANITIZE)
  add_link_options(LINKER:--exclude-libs,ALL)
  # So does libgcc's arithmetic. Its unwinder stays shared, since a process must have only one.
  string(APPEND CMAKE_CXX_STANDARD_LIBRARIES " -static-libstdc++ -l:libstdc++.a -lgcc")
endif()

if(WIN32)
  # With APIENTRY defined, OpenGL's headers leave out windows.h and its macros.
  add_compile_definitions(APIENTRY=WINAPI WINAPI=__stdcall NOMINMAX WIN32_LEAN_AND_MEAN _USE_MATH_DEFINES)
  # A module's files, compiled as one, have more sections than the plain format can count.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
endif()

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Dependencies)
include(Embed)
include(Sanitize)
include(Module)

add_subdirectory(kernels)
add_subdirectory(app)
if(SPINDRIFT_PYTHON)
  add_subdirectory(python)
endif()
if(NOT SPINDRIFT_PROGRAM)
  return()
endif()
if(WIN32)
  add_subdirectory(packaging/windows)
else()
  add_subdirectory(packaging)
endif()

if(SPINDRIFT_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(tests/microbenchmarks)
  if(NOT WIN32)
    add_subdirectory(examples)
  endif()
endif()
