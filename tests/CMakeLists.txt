find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(X11 REQUIRED)
include(GoogleTest)

# Their time goes into the program, not themselves.
add_compile_options($<$<CONFIG:Release>:-Og>)

add_library(spindrift_test_support OBJECT
  support/backends.cpp support/desktop.cpp support/main.cpp support/process.cpp)
target_include_directories(spindrift_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(spindrift_test_support PUBLIC
  spindrift::io spindrift::gl OpenGL::OpenGL GTest::gmock PNG::PNG X11::X11)

add_executable(spindrift_tests
  support/allocations.cpp support/noise.cpp backend_test.cpp body_files_test.cpp
  gravity_forces_test.cpp gravity_physics_test.cpp cellular_test.cpp cli_test.cpp
  comparison_test.cpp export_test.cpp fit_test.cpp flow_test.cpp forces_test.cpp grains_test.cpp kernels_test.cpp
  erosion_test.cpp mesh_export_test.cpp lab_test.cpp layer_graph_test.cpp layers_test.cpp library_attribute_test.cpp
  library_gl_test.cpp library_guard_test.cpp library_property_test.cpp
  library_sampler_test.cpp library_test.cpp noise_quality_test.cpp noise_test.cpp noise_values_test.cpp
  output_files_test.cpp parameters_page_test.cpp params_test.cpp particle_export_test.cpp
  particle_system_test.cpp text_params_test.cpp
  pictures_test.cpp primitives_test.cpp report_test.cpp timing_test.cpp user_kernel_test.cpp
  keyframes_test.cpp emitter_file_test.cpp sequence_test.cpp
  emitter_fuzz_test.cpp kernel_file_test.cpp shader_test.cpp swarm_test.cpp user_maths_test.cpp
  window_test.cpp window_work_test.cpp workspace_test.cpp)
target_compile_definitions(spindrift_tests PRIVATE
  SPINDRIFT_HAS_CUDA=$<BOOL:${SPINDRIFT_HAS_CUDA}> SPINDRIFT_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_link_libraries(spindrift_tests PRIVATE spindrift_test_support
  spindrift::lab spindrift::spindrift GTest::gmock
  spindrift_all_kernels rapidcheck hwy::hwy OpenEXR::OpenEXR PkgConfig::tinygltf nlohmann_json::nlohmann_json)
if(SPINDRIFT_HAS_CUDA)
  target_sources(spindrift_tests PRIVATE library_cuda_test.cpp)
  target_link_libraries(spindrift_tests PRIVATE CUDA::cudart_static)
endif()
target_precompile_headers(spindrift_tests PRIVATE
  ${SPINDRIFT_HEAVY_HEADERS} <gmock/gmock.h> <rapidcheck.h>)
add_library(spindrift_rescale MODULE support/rescale.cpp)
target_link_libraries(spindrift_rescale PRIVATE glfw)
set_property(SOURCE window_test.cpp PROPERTY COMPILE_DEFINITIONS
  SPINDRIFT_RESCALE="$<TARGET_FILE:spindrift_rescale>")
add_dependencies(spindrift_tests spindrift spindrift_rescale gl_window)

gtest_discover_tests(spindrift_tests DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 300)

# A program of their own, so that a sanitizer build need not compile the other tests.
add_executable(spindrift_stress
  stress/failure_test.cpp stress/hands.cpp stress/slow_frame_test.cpp
  stress/vitals.cpp stress/walk_test.cpp)
target_link_libraries(spindrift_stress PRIVATE
  spindrift_test_support spindrift::ui spindrift_native_kernels PkgConfig::imgui glfw)
target_precompile_headers(spindrift_stress PRIVATE ${SPINDRIFT_HEAVY_HEADERS} <gmock/gmock.h>)
add_dependencies(spindrift_stress spindrift)
gtest_discover_tests(spindrift_stress DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 300)

foreach(case symbols alone runtime toolchain install csharp python)
  add_test(NAME Outside.${case}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/outside_test.sh ${case} ${PROJECT_BINARY_DIR})
  set_tests_properties(Outside.${case} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()
