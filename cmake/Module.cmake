# spindrift_module(NAME [SHARED] SOURCES ... [PUBLIC ...] [PRIVATE ...]) builds app/NAME as a library.
#
# Each module gets an include folder that holds itself alone, so "NAME/file.h" is found only by
# the modules that link it. That is what keeps includes pointing one way.
function(spindrift_module name)
  cmake_parse_arguments(ARG SHARED "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  set(include_root ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${include_root})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/app/${name} ${include_root}/${name} SYMBOLIC)

  list(TRANSFORM ARG_SOURCES PREPEND ${name}/)
  set(type STATIC)
  if(ARG_SHARED)
    set(type SHARED)
  endif()
  add_library(spindrift_${name} ${type} ${ARG_SOURCES})
  add_library(spindrift::${name} ALIAS spindrift_${name})
  target_include_directories(spindrift_${name} PUBLIC ${include_root})
  target_link_libraries(spindrift_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
endfunction()
