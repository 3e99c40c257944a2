# The Python package. Its component holds all that a wheel does.

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module
             OPTIONAL_COMPONENTS Development.SABIModule)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_native STABLE_ABI NB_SUPPRESS_WARNINGS NOMINSIZE native/module.cpp)
get_target_property(runtime _native LINK_LIBRARIES)
target_compile_options(${runtime} PRIVATE -w)  # Its warnings are not ours to mend.
target_link_libraries(_native PRIVATE spindrift::spindrift)
set_target_properties(_native PROPERTIES INSTALL_RPATH $ORIGIN/lib)

set(part COMPONENT python EXCLUDE_FROM_ALL)
install(DIRECTORY spindrift DESTINATION . ${part} PATTERN __pycache__ EXCLUDE)
install(TARGETS _native LIBRARY DESTINATION spindrift ${part})
install(CODE "
  set(library $<TARGET_SONAME_FILE:spindrift_capi>)
  set(opened ${ASSIMP_LIBRARY} ${CSV_LIBRARY})
  set(strip ${CMAKE_STRIP})
  include(${CMAKE_CURRENT_SOURCE_DIR}/CarryLibraries.cmake)" ${part})
