find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Their time goes into the program, not themselves.
add_compile_options($<$<CONFIG:Release>:-Og>)

add_library(spindrift_test_support OBJECT
  support/backends.cpp support/main.cpp support/process.cpp support/process_${SPINDRIFT_SYSTEM}.cpp)
target_include_directories(spindrift_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(spindrift_test_support PUBLIC
  spindrift::io spindrift::gl GTest::gmock PNG::PNG)

add_executable(spindrift_tests support/allocations.cpp support/noise.cpp)
# Most of a file's time goes into the same headers, so those of one subject are compiled as one.
set_target_properties(spindrift_tests PROPERTIES
  UNITY_BUILD ${SPINDRIFT_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
function(add_tests group)
  list(TRANSFORM ARGN APPEND _test.cpp)
  target_sources(spindrift_tests PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP ${group})
endfunction()
add_tests(compute backend kernels primitives comparison timing report)
add_tests(gravity body_files gravity_forces gravity_physics particle_system grains)
add_tests(noise cellular noise noise_quality noise_values layers layer_graph)
add_tests(flows flow forces emitter_file keyframes particle_export sequence)
add_tests(exports cli export mesh_export erosion)
add_tests(library library library_attribute library_gl library_property library_render
          library_sampler)
add_tests(scenes params text_params parameters_page workspace fit lab pictures)
add_tests(language user_kernel user_maths kernel_file emitter_fuzz shader swarm)
target_compile_definitions(spindrift_tests PRIVATE
  SPINDRIFT_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_link_libraries(spindrift_tests PRIVATE spindrift_test_support
  spindrift::lab spindrift::spindrift GTest::gmock
  spindrift_all_kernels rapidcheck hwy::hwy OpenEXR::OpenEXR tinygltf::tinygltf nlohmann_json::nlohmann_json)
if(TARGET CUDA::cudart_static)
  target_sources(spindrift_tests PRIVATE cuda_api_test.cpp library_cuda_test.cpp)
  target_link_libraries(spindrift_tests PRIVATE CUDA::cudart_static)
endif()
target_precompile_headers(spindrift_tests PRIVATE
  ${SPINDRIFT_HEAVY_HEADERS} <gmock/gmock.h> <rapidcheck.h>)
add_dependencies(spindrift_tests spindrift)

add_executable(spindrift_system_tests system_test.cpp)
target_link_libraries(spindrift_system_tests PRIVATE spindrift::core GTest::gmock)

# Wine needs a display, so there packaging/windows/build runs the two programs itself.
if(WIN32)
  set(names c++ ffmpeg)
  set(tools ${CMAKE_CXX_COMPILER} ffmpeg)
  foreach(name tool IN ZIP_LISTS names tools)
    add_executable(bridge_${name} support/bridge_windows.cpp)
    target_compile_definitions(bridge_${name} PRIVATE TOOL="${tool}")
    target_link_libraries(bridge_${name} PRIVATE spindrift::core -municode)
    set_target_properties(bridge_${name} PROPERTIES
      OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bridges)
  endforeach()
  return()
endif()

# The rest need X11, signals or fork.
find_package(OpenGL REQUIRED COMPONENTS OpenGL)
find_package(X11 REQUIRED)
target_sources(spindrift_test_support PRIVATE support/desktop.cpp)
target_link_libraries(spindrift_test_support PUBLIC X11::X11)
target_sources(spindrift_tests PRIVATE window_test.cpp window_work_test.cpp)
add_tests(exports output_files)
add_tests(library library_guard)
add_library(spindrift_rescale MODULE support/rescale.cpp)
target_link_libraries(spindrift_rescale PRIVATE glfw)
set_property(SOURCE window_test.cpp PROPERTY COMPILE_DEFINITIONS
  SPINDRIFT_RESCALE="$<TARGET_FILE:spindrift_rescale>")
add_dependencies(spindrift_tests spindrift_rescale gl_window)

set(discovery DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT)
# These compile a hundred kernels, and NVIDIA's OpenGL takes many seconds over each.
set(slow DeviceNoises.*/gl:Kernels.*/gl)
gtest_discover_tests(spindrift_tests TEST_FILTER ${slow} ${discovery} 3600)
gtest_discover_tests(spindrift_tests TEST_FILTER -${slow} ${discovery} 300)
gtest_discover_tests(spindrift_system_tests ${discovery} 300)

# A program of their own, so that a sanitizer build need not compile the other tests.
add_executable(spindrift_stress
  stress/failure_test.cpp stress/gallery_test.cpp stress/hands.cpp stress/reader_fuzz_test.cpp
  stress/slow_frame_test.cpp stress/vitals.cpp stress/walk_test.cpp)
target_link_libraries(spindrift_stress PRIVATE
  spindrift_test_support spindrift::ui spindrift_native_kernels imgui::imgui glfw OpenGL::OpenGL)
target_precompile_headers(spindrift_stress PRIVATE ${SPINDRIFT_HEAVY_HEADERS} <gmock/gmock.h>)
add_dependencies(spindrift_stress spindrift)
gtest_discover_tests(spindrift_stress ${discovery} 300)

foreach(case symbols alone runtime toolchain install csharp binding python package)
  add_test(NAME Outside.${case}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/outside_test.sh ${case} ${PROJECT_BINARY_DIR})
  set_tests_properties(Outside.${case} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()
