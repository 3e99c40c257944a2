# Most of a file's time would go into reading these, so the modules share them precompiled.
set(SPINDRIFT_HEAVY_HEADERS
  <algorithm> <chrono> <cmath> <expected> <filesystem> <format> <functional> <future> <map> <memory>
  <optional> <ranges> <span> <vector> <glm/glm.hpp>)
file(CONFIGURE OUTPUT headers.cpp CONTENT "")
foreach(headers spindrift_headers spindrift_cold_headers)
  add_library(${headers} OBJECT ${PROJECT_BINARY_DIR}/headers.cpp)
  target_link_libraries(${headers} PRIVATE glm::glm Threads::Threads)
  target_precompile_headers(${headers} PRIVATE ${SPINDRIFT_HEAVY_HEADERS})
endforeach()
if(NOT SPINDRIFT_SANITIZE)
  set(SPINDRIFT_COLD_FLAGS $<$<CONFIG:Release>:-O1>)
endif()
target_compile_options(spindrift_cold_headers PRIVATE ${SPINDRIFT_COLD_FLAGS})

set(SPINDRIFT_SYSTEM linux)
set(SPINDRIFT_OTHER_SYSTEM windows)
if(WIN32)
  set(SPINDRIFT_SYSTEM windows)
  set(SPINDRIFT_OTHER_SYSTEM linux)
endif()

# spindrift_module(NAME [SHARED] [COLD] [PUBLIC ...] [PRIVATE ...]) builds all of app/NAME
# as a library. A file whose name ends in _linux or _windows is for that system alone.
# A COLD module has no loop that a frame or a fill waits long for, so it is optimised less.
#
# Each module gets an include folder that holds itself alone, so "NAME/file.h" is found only by
# the modules that link it. That is what keeps includes pointing one way.
function(spindrift_module name)
  cmake_parse_arguments(ARG "SHARED;COLD" "" "PUBLIC;PRIVATE" ${ARGN})
  set(include_root ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${include_root})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/app/${name} ${include_root}/${name} SYMBOLIC)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "_${SPINDRIFT_OTHER_SYSTEM}\\.cpp$")
  set(type STATIC)
  if(ARG_SHARED)
    set(type SHARED)
  endif()
  add_library(spindrift_${name} ${type} ${sources})
  add_library(spindrift::${name} ALIAS spindrift_${name})
  target_include_directories(spindrift_${name} PUBLIC ${include_root})
  target_link_libraries(spindrift_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  set(headers spindrift_headers)
  if(ARG_COLD)
    set(headers spindrift_cold_headers)
    target_compile_options(spindrift_${name} PRIVATE ${SPINDRIFT_COLD_FLAGS})
  endif()
  if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(spindrift_${name} REUSE_FROM ${headers})
  endif()
  # And most of the rest goes into the same templates, so a module's files are compiled as one.
  set_target_properties(spindrift_${name} PROPERTIES
    UNITY_BUILD ${SPINDRIFT_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
  # windows.h defines common words as macros.
  list(FILTER sources INCLUDE REGEX "_windows\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
