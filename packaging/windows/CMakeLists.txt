# The program's resources, and the zip that CPack makes.
enable_language(RC)

set(icon ${CMAKE_CURRENT_BINARY_DIR}/spindrift.ico)
foreach(size 16 32 48 256)
  list(APPEND pictures ${size}.png)
  list(APPEND drawing COMMAND rsvg-convert -w ${size} -o ${size}.png ${PROJECT_SOURCE_DIR}/packaging/spindrift.svg)
endforeach()
add_custom_command(OUTPUT ${icon} ${drawing} COMMAND icotool --create -o ${icon} ${pictures}
  DEPENDS ../spindrift.svg VERBATIM)
configure_file(spindrift.rc.in spindrift.rc @ONLY)
add_library(spindrift_resources OBJECT ${CMAKE_CURRENT_BINARY_DIR}/spindrift.rc)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/spindrift.rc PROPERTIES
  OBJECT_DEPENDS "${icon};${CMAKE_CURRENT_SOURCE_DIR}/spindrift.manifest")

target_link_libraries(spindrift PRIVATE spindrift::core spindrift_resources winmm)
target_link_options(spindrift PRIVATE -municode)
# Its import library would take the DLL's name.
set_target_properties(spindrift PROPERTIES ARCHIVE_OUTPUT_NAME program)
set_target_properties(spindrift_portable PROPERTIES EXCLUDE_FROM_ALL ON)
# These two are opened when a file needs them.
file(COPY ${ASSIMP_LIBRARY} ${CSV_LIBRARY} DESTINATION ${PROJECT_BINARY_DIR})

install(TARGETS spindrift spindrift_capi RUNTIME DESTINATION . ARCHIVE DESTINATION lib)
install(FILES ${ASSIMP_LIBRARY} ${CSV_LIBRARY} ../../README.md ../../CHANGELOG.md ../../LICENSE DESTINATION .)
install(FILES ../../app/capi/spindrift.h DESTINATION include)
install(DIRECTORY ../../docs ../../examples DESTINATION .)
file(GLOB notices ${CMAKE_FIND_ROOT_PATH}/usr/share/doc/*/copyright)
foreach(notice IN LISTS notices)
  string(REGEX REPLACE ".*/(.+)/copyright" "\\1.txt" name ${notice})
  install(FILES ${notice} DESTINATION notices RENAME ${name})
endforeach()

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME spindrift-${PROJECT_VERSION}-windows)
set(CPACK_STRIP_FILES ON)
include(CPack)
