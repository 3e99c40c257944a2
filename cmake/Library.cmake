# Makes libspindrift of the capi module, for programs that are not ours.

add_library(spindrift::spindrift ALIAS spindrift_capi)
# The soname is that of the last version which broke the interface.
set_target_properties(spindrift_capi PROPERTIES
  OUTPUT_NAME spindrift
  EXPORT_NAME spindrift
  VERSION ${PROJECT_VERSION}
  SOVERSION 0.1
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  INTERFACE_INCLUDE_DIRECTORIES $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/app/capi>)

if(WIN32)
  # Microsoft's linker reads this kind of import library, but looks for it by its own name for one.
  set_target_properties(spindrift_capi PROPERTIES
    DEFINE_SYMBOL SPINDRIFT_BUILDING PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
else()
  set(exports ${PROJECT_SOURCE_DIR}/app/capi/exports.map)
  # Drivers' threads outlast a dlclose, so the library must too.
  # A game may ship the libraries that this one needs beside it.
  target_link_options(spindrift_capi PRIVATE
    LINKER:--version-script=${exports},--as-needed,--no-undefined,-z,nodelete)
  set_target_properties(spindrift_capi PROPERTIES
    LINK_DEPENDS ${exports} INSTALL_RPATH $ORIGIN BUILD_WITH_INSTALL_RPATH ON)
endif()
