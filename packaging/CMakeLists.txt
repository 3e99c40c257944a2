# What `cmake --install` puts where, and the Debian package that CPack makes of it.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS spindrift_portable)
install(FILES spindrift.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES spindrift.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES ../README.md ../CHANGELOG.md TYPE DOC)
install(FILES ../LICENSE TYPE DOC RENAME copyright)
# These are linked in, and their licences ask to go along.
foreach(package glslang-dev spirv-tools)
  install(FILES /usr/share/doc/${package}/copyright TYPE DOC RENAME copyright.${package} OPTIONAL)
endforeach()
install(DIRECTORY ../docs ../examples TYPE DOC)
# These are compiled in, so their notices go along.
foreach(package fonts-font-awesome fonts-inter libcli11-dev libglm-dev libimgui-dev
                libtomlplusplus-dev nlohmann-json3-dev)
  install(FILES /usr/share/doc/${package}/copyright
          DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices RENAME ${package} OPTIONAL)
endforeach()

install(TARGETS spindrift_capi EXPORT spindrift INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES ../app/capi/spindrift.h TYPE INCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/spindrift)
install(EXPORT spindrift NAMESPACE spindrift:: FILE spindriftConfig.cmake
        DESTINATION ${package_folder})
write_basic_package_version_file(spindriftConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/spindriftConfigVersion.cmake
        DESTINATION ${package_folder})

# Relative paths, since --prefix and CPack choose the prefix after this has run.
file(RELATIVE_PATH prefix_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH libdir_from_prefix ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH includedir_from_prefix ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
string(REGEX REPLACE "/$" "" prefix_from_pc ${prefix_from_pc})
configure_file(spindrift.pc.in spindrift.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/spindrift.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Spindrift authors")
set(CPACK_PACKAGE_DESCRIPTION "Tunes noise and particles on CUDA, OpenCL, OpenGL or the CPU, and exports them.
It includes libspindrift, which gives a game the same values.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# What is linked is found from the binaries. What is opened or run later is named here.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libassimp5, libcsv3, libegl1, libgl1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++ | c++-compiler, libgl1-mesa-dri, ocl-icd-libopencl1")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, opencl-icd")
include(CPack)
