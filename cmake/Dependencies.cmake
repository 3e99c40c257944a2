# Finds the libraries and fonts. ./run lists the Debian packages that provide them.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL GLX)
find_package(glfw3 3.3 REQUIRED)
find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(OpenEXR 3.1.3 REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
# Debian keeps its backends' headers in a folder of their own, and others beside imgui.h.
find_path(IMGUI_BACKENDS imgui_impl_glfw.h HINTS ${imgui_INCLUDE_DIRS} PATH_SUFFIXES backends REQUIRED)
target_include_directories(PkgConfig::imgui INTERFACE ${IMGUI_BACKENDS})

# Only the headers, so that its exceptions are thrown by the C++ runtime that catches them.
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
# Only the headers: the OpenCL loader and NVRTC are opened at run time, if they are there.
find_path(OPENCL_INCLUDE_DIR CL/cl.h REQUIRED)
if(SPINDRIFT_CUDA)
  find_package(CUDAToolkit 12 QUIET)
endif()
if(SPINDRIFT_CUDA AND TARGET CUDA::cudart_static)
  set(SPINDRIFT_HAS_CUDA ON)
  message(STATUS "Building the CUDA backend with toolkit ${CUDAToolkit_VERSION}")
else()
  set(SPINDRIFT_HAS_CUDA OFF)
  message(STATUS "Building without the CUDA backend")
endif()

set(font_folders /usr/share/fonts/opentype/inter /usr/share/fonts/truetype/font-awesome)
find_file(TEXT_FONT Inter-Regular.otf PATHS ${font_folders} REQUIRED)
find_file(HEADING_FONT Inter-SemiBold.otf PATHS ${font_folders} REQUIRED)
find_file(ICON_FONT fontawesome-webfont.ttf PATHS ${font_folders} REQUIRED)
