include(CpuKernels)

spindrift_module(core
  SOURCES embedded.cpp files.cpp format.cpp source.cpp subprocess_linux.cpp system_linux.cpp text.cpp
  PUBLIC Threads::Threads
  PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(spindrift_core PUBLIC SPINDRIFT_VERSION="${PROJECT_VERSION}")

set(root ${PROJECT_SOURCE_DIR})
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS RELATIVE ${root}/kernels ${root}/kernels/*.h)
file(GLOB_RECURSE others CONFIGURE_DEPENDS RELATIVE ${root} ${root}/shaders/* ${root}/assets/*)
list(TRANSFORM kernels REPLACE ".+" "\\0=${root}/kernels/\\0")
list(TRANSFORM others REPLACE ".+" "\\0=${root}/\\0")
spindrift_embed(spindrift_core embedded_files ${kernels} ${others})

spindrift_module(gl
  SOURCES context.cpp headless.cpp objects.cpp program.cpp ring.cpp saved_bindings.cpp
  PUBLIC spindrift::core GLEW::GLEW OpenGL::OpenGL glm::glm
  PRIVATE OpenGL::EGL OpenGL::GLX)

spindrift_module(compute
  SOURCES backend.cpp copy.cpp kernel_source.cpp kernel_timer.cpp open.cpp shared_buffer.cpp
          upload.cpp cpu/backend.cpp cpu/compiler.cpp gl/backend.cpp gl/rewrite.cpp opencl/api.cpp
          opencl/backend.cpp opencl/interop.cpp primitives/neighbour_grid.cpp primitives/on_cpu.cpp primitives/on_gpu.cpp
          primitives/primitives.cpp
  PUBLIC spindrift::core spindrift::kernels
  PRIVATE spindrift::gl hwy::hwy TBB::tbb)
target_include_directories(spindrift_compute SYSTEM PRIVATE ${OPENCL_INCLUDE_DIR})
spindrift_cpu_kernels(spindrift_all_kernels ${SPINDRIFT_INSTRUCTION_SETS})
spindrift_cpu_kernels(spindrift_native_kernels ${SPINDRIFT_NATIVE_SET})
if(SPINDRIFT_HAS_CUDA)
  target_sources(spindrift_compute PRIVATE
    compute/cuda/backend.cpp compute/cuda/compiler.cpp compute/cuda/interop.cpp)
  target_link_libraries(spindrift_compute PRIVATE CUDA::cudart_static)
  # Not CUDAToolkit_LIBRARY_DIR, which is wrong where nvcc is a script that runs the real one.
  file(REAL_PATH ${CUDA_nvrtc_LIBRARY} nvrtc)
  cmake_path(GET nvrtc PARENT_PATH nvrtc_folder)
  set_source_files_properties(compute/cuda/compiler.cpp PROPERTIES COMPILE_DEFINITIONS
    "NVRTC_NAME=\"libnvrtc.so.${CUDAToolkit_VERSION_MAJOR}\";NVRTC_FOLDER=\"${nvrtc_folder}\"")
else()
  target_sources(spindrift_compute PRIVATE compute/cuda/absent.cpp)
endif()

spindrift_module(params
  SOURCES dialect.cpp kernel_file.cpp outline.cpp palette.cpp parameter.cpp portable_code.cpp
          scene_entries.cpp scene_file.cpp scene_rewrite.cpp schema.cpp settings.cpp tokens.cpp typed.cpp
  PUBLIC spindrift::core glm::glm)
target_include_directories(spindrift_params SYSTEM PRIVATE ${TOML_INCLUDE_DIR})

spindrift_module(timing
  SOURCES frame_timer.cpp histogram.cpp limit.cpp recent_frames.cpp recorder.cpp statistics.cpp
  PUBLIC spindrift::core)

spindrift_module(report
  SOURCES capture.cpp html.cpp json.cpp page.cpp plots.cpp read_logs.cpp read_recording.cpp
          report.cpp table.cpp text.cpp trace.cpp
  PUBLIC spindrift::timing
  PRIVATE ${CSV_LIBRARY} nlohmann_json::nlohmann_json)

spindrift_module(engine
  SOURCES flow.cpp flow_params.cpp grain_params.cpp grains.cpp lattice.cpp layered_noise.cpp
          noise_grid.cpp noise_params.cpp noise_stack.cpp particle_args.cpp particle_system.cpp
          particles.cpp user_kernels.cpp verify.cpp
  PUBLIC spindrift::compute spindrift::params
  PRIVATE spindrift::kernels)

spindrift_module(export
  SOURCES exr_writer.cpp frame_writers.cpp noise_export.cpp particle_export.cpp png.cpp
          png_writers.cpp raw_writers.cpp task.cpp
  PUBLIC spindrift::engine
  PRIVATE OpenEXR::OpenEXR PNG::PNG TBB::tbb ZLIB::ZLIB)

spindrift_module(render
  SOURCES camera.cpp canvas.cpp film.cpp map.cpp outdoors.cpp point_target.cpp probe.cpp
          spheres.cpp
  PUBLIC spindrift::gl spindrift::params)

spindrift_module(window
  SOURCES window.cpp
  PUBLIC spindrift::gl
  PRIVATE glfw)

spindrift_module(scenes
  SOURCES autosave.cpp catalog.cpp clouds.cpp field.cpp fit.cpp flow.cpp frame_loop.cpp
          frame_runner.cpp grains.cpp lab.cpp metadata.cpp movie.cpp noise_scene.cpp
          particle_scene.cpp reduction.cpp terrain.cpp worker.cpp workspace.cpp
  PUBLIC spindrift::engine spindrift::export spindrift::render spindrift::timing
  PRIVATE nlohmann_json::nlohmann_json)

# Each scene gives its parts the same names, and the library must link without the file writers.
set_source_files_properties(scenes/clouds.cpp scenes/field.cpp scenes/flow.cpp scenes/grains.cpp
  scenes/terrain.cpp scenes/frame_loop.cpp scenes/movie.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

spindrift_module(benchmark
  SOURCES benchmark.cpp contest.cpp html.cpp json.cpp output.cpp text.cpp
  PUBLIC spindrift::scenes
  PRIVATE spindrift::report nlohmann_json::nlohmann_json)

spindrift_module(ui
  SOURCES app.cpp commands.cpp compare_dialog.cpp controls.cpp export_dialog.cpp export_forms.cpp
          file_dialog.cpp grips.cpp imgui_layer.cpp layer_list.cpp levels_view.cpp live_kernel.cpp
          overlays.cpp parameter_editor.cpp parameter_list.cpp quit_dialog.cpp side_panel.cpp
          stages.cpp theme.cpp timing_panel.cpp timing_strip.cpp widgets.cpp
  PUBLIC spindrift::benchmark spindrift::window
  PRIVATE PkgConfig::imgui glfw)
spindrift_embed(spindrift_ui embedded_fonts
  text=${TEXT_FONT} heading=${HEADING_FONT} icons=${ICON_FONT})

spindrift_module(cli
  SOURCES backend_choice.cpp backends.cpp bench.cpp command_line.cpp export.cpp options.cpp
          params.cpp progress.cpp report.cpp run.cpp verify.cpp
  PRIVATE spindrift::report spindrift::ui CLI11::CLI11 nlohmann_json::nlohmann_json)

# The first is quick to build, with kernels for this processor alone. The second is what is installed.
add_executable(spindrift main.cpp)
target_link_libraries(spindrift PRIVATE spindrift::cli spindrift_native_kernels)
add_executable(spindrift_portable main.cpp)
target_link_libraries(spindrift_portable PRIVATE spindrift::cli spindrift_all_kernels)
set_target_properties(spindrift_portable PROPERTIES
  OUTPUT_NAME spindrift RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/portable)

spindrift_module(capi SHARED
  SOURCES arguments.cpp array_kernel.cpp device.cpp exchange.cpp loaded_scene.cpp spindrift.cpp
  PRIVATE spindrift::scenes spindrift_all_kernels)
include(Library)
