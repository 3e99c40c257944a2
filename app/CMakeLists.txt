# Ninja starts jobs in the order of their targets. Kernels come last, so that their many short jobs
# keep every core busy to the end.
cmake_language(DEFER CALL include CpuKernels)

spindrift_module(core
  PUBLIC Threads::Threads glm::glm
  PRIVATE ${CMAKE_DL_LIBS})
target_include_directories(spindrift_core SYSTEM PRIVATE ${CSV_INCLUDE_DIR})
target_compile_definitions(spindrift_core PUBLIC SPINDRIFT_VERSION="${PROJECT_VERSION}")

set(root ${PROJECT_SOURCE_DIR})
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS RELATIVE ${root}/kernels ${root}/kernels/*.h)
file(GLOB_RECURSE others CONFIGURE_DEPENDS RELATIVE ${root} ${root}/shaders/* ${root}/assets/*
  ${root}/examples/kernels/*)
list(FILTER others EXCLUDE REGEX ^assets/gallery/)
list(TRANSFORM kernels REPLACE ".+" "\\0=${root}/kernels/\\0")
list(TRANSFORM others REPLACE ".+" "\\0=${root}/\\0")
spindrift_embed(spindrift_core embedded_files ${kernels} ${others})

# It links no OpenGL, so that the library loads where there is none.
spindrift_module(gl
  PUBLIC spindrift::core glm::glm)
target_include_directories(spindrift_gl SYSTEM PUBLIC ${GL_INCLUDE_DIR})

spindrift_module(compute
  PUBLIC spindrift::core spindrift::kernels
  PRIVATE spindrift::gl hwy::hwy TBB::tbb)
target_include_directories(spindrift_compute SYSTEM PRIVATE ${OPENCL_INCLUDE_DIR})
if(CUDA_nvrtc_LIBRARY)
  # Not CUDAToolkit_LIBRARY_DIR, which is wrong where nvcc is a script that runs the real one.
  file(REAL_PATH ${CUDA_nvrtc_LIBRARY} nvrtc)
  cmake_path(GET nvrtc PARENT_PATH nvrtc_folder)
endif()
set_source_files_properties(compute/cuda/compiler.cpp PROPERTIES
  COMPILE_DEFINITIONS "NVRTC_FOLDER=\"${nvrtc_folder}\"")

spindrift_module(params
  PUBLIC spindrift::core glm::glm)
target_include_directories(spindrift_params SYSTEM PRIVATE ${TOML_INCLUDE_DIR})

spindrift_module(language COLD
  PUBLIC spindrift::params
  PRIVATE glslang::SPIRV glslang::glslang glslang::glslang-default-resource-limits)
target_include_directories(spindrift_language SYSTEM PRIVATE ${SPIRV_INCLUDE_DIR})

spindrift_module(simulations
  PUBLIC spindrift::compute spindrift::language spindrift::params
  PRIVATE TBB::tbb)
target_include_directories(spindrift_simulations SYSTEM PRIVATE
  ${STB_INCLUDE_DIR} ${ASSIMP_INCLUDE_DIR})
file(REAL_PATH ${ASSIMP_LIBRARY} assimp)
string(REGEX MATCH "libassimp(\\.so\\.[0-9]+|-[0-9]+\\.dll)" assimp ${assimp})
set_source_files_properties(simulations/mesh_file.cpp PROPERTIES
  COMPILE_DEFINITIONS "ASSIMP_NAME=\"${assimp}\"")

spindrift_module(views
  PUBLIC spindrift::gl spindrift::simulations)

spindrift_module(capi SHARED
  PRIVATE spindrift::language spindrift::views spindrift_all_kernels)
include(Library)

if(NOT SPINDRIFT_PROGRAM)
  return()
endif()

spindrift_module(io
  PUBLIC spindrift::language spindrift::simulations
  PRIVATE OpenEXR::OpenEXR tinygltf::tinygltf PNG::PNG TBB::tbb ZLIB::ZLIB)

spindrift_module(timing COLD
  PUBLIC spindrift::views
  PRIVATE nlohmann_json::nlohmann_json)

spindrift_module(lab
  PUBLIC spindrift::io spindrift::timing
  PRIVATE nlohmann_json::nlohmann_json)

spindrift_module(ui COLD
  PUBLIC spindrift::lab
  PRIVATE imgui::imgui glfw)
spindrift_embed(spindrift_ui embedded_fonts
  text=${TEXT_FONT} heading=${HEADING_FONT} icons=${ICON_FONT})
file(GLOB thumbnails CONFIGURE_DEPENDS ${root}/assets/gallery/*.jpg)
list(TRANSFORM thumbnails REPLACE ".*/(.+)" "\\1=\\0")
spindrift_embed(spindrift_ui embedded_thumbnails ${thumbnails})

spindrift_module(cli COLD
  PRIVATE spindrift::ui CLI11::CLI11 nlohmann_json::nlohmann_json)

# The first is quick to build, with kernels for this processor alone. The second is what is installed.
add_executable(spindrift main_${SPINDRIFT_SYSTEM}.cpp)
target_link_libraries(spindrift PRIVATE spindrift::cli spindrift_native_kernels)
add_executable(spindrift_portable main_${SPINDRIFT_SYSTEM}.cpp)
target_link_libraries(spindrift_portable PRIVATE spindrift::cli spindrift_all_kernels)
set_target_properties(spindrift_portable PROPERTIES
  OUTPUT_NAME spindrift RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/portable)
