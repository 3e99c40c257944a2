# Finds the libraries and fonts.

file(STRINGS ${PROJECT_SOURCE_DIR}/packaging/library-packages.txt packages REGEX "^[a-z]")
list(JOIN packages " " packages)
find_package(hwy QUIET)
find_package(TBB QUIET)
# Of toml++ only the headers, so that its exceptions are thrown by the C++ runtime that catches them.
find_path(TOML_INCLUDE_DIR toml++/toml.h)
if(NOT hwy_FOUND OR NOT TBB_FOUND OR NOT TOML_INCLUDE_DIR)
  message(FATAL_ERROR "Libraries are missing. On Debian or Ubuntu:\n sudo apt install ${packages}")
endif()

find_package(Threads REQUIRED)
find_package(glm REQUIRED)
if(NOT WIN32)
  # Debian 12's glslang names SPIRV-Tools' targets without finding them, and needs glslang-tools there.
  find_package(SPIRV-Tools-opt REQUIRED)
  find_package(SPIRV-Tools-link REQUIRED)
endif()
find_package(glslang REQUIRED)
find_path(SPIRV_INCLUDE_DIR spirv/unified1/spirv.hpp REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

# Of these only the headers: the libraries are opened at run time, if they are there.
find_path(GL_INCLUDE_DIR GL/glext.h REQUIRED)
find_path(OPENCL_INCLUDE_DIR CL/cl.h REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_path(ASSIMP_INCLUDE_DIR assimp/cimport.h REQUIRED)
if(WIN32)
  find_file(CSV_LIBRARY libcsv.dll PATH_SUFFIXES bin REQUIRED)
  find_file(ASSIMP_LIBRARY libassimp-5.dll PATH_SUFFIXES bin REQUIRED)
else()
  find_library(CSV_LIBRARY csv REQUIRED)
  find_library(ASSIMP_LIBRARY assimp REQUIRED)
  # Only to say where NVRTC is, and for tests.
  find_package(CUDAToolkit 12 QUIET)
endif()

if(NOT SPINDRIFT_PROGRAM)
  return()
endif()

find_package(glfw3 3.3 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
block()
  # Debian's Imath calls itself faulty if its Python bindings, which are not needed, are absent.
  set(CMAKE_MESSAGE_LOG_LEVEL NOTICE)
  find_package(OpenEXR 3.1.3 REQUIRED)
endblock()

# Makes the target NAME::NAME of a library that has no file for CMake.
function(find_plain_library name)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  add_library(${name}::${name} INTERFACE IMPORTED)
  target_link_libraries(${name}::${name} INTERFACE ${${name}_LIBRARY})
  foreach(header IN LISTS ARGN)
    find_path(${header}_DIR ${header} PATH_SUFFIXES ${name} ${name}/backends REQUIRED)
    target_include_directories(${name}::${name} INTERFACE ${${header}_DIR})
  endforeach()
endfunction()
find_plain_library(tinygltf tiny_gltf.h)
find_plain_library(imgui imgui.h imgui_impl_glfw.h)
# Debian's Dear ImGui leaves stb's code to a library.
find_library(STB_LIBRARY stb)
target_link_libraries(imgui::imgui INTERFACE $<$<BOOL:${STB_LIBRARY}>:${STB_LIBRARY}> glfw)

set(font_folders /usr/share/fonts/opentype/inter /usr/share/fonts/truetype/font-awesome)
find_file(TEXT_FONT Inter-Regular.otf PATHS ${font_folders} REQUIRED)
find_file(HEADING_FONT Inter-SemiBold.otf PATHS ${font_folders} REQUIRED)
find_file(ICON_FONT fontawesome-webfont.ttf PATHS ${font_folders} REQUIRED)
