find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(X11 REQUIRED)
include(GoogleTest)

add_executable(spindrift_tests
  support/allocations.cpp support/backends.cpp support/desktop.cpp support/main.cpp
  support/noise.cpp support/process.cpp backend_test.cpp benchmark_test.cpp cli_test.cpp
  export_test.cpp flow_test.cpp forces_test.cpp grains_test.cpp kernels_test.cpp lab_test.cpp
  layers_test.cpp library_gl_test.cpp library_test.cpp noise_quality_test.cpp noise_test.cpp
  noise_values_test.cpp params_test.cpp particle_export_test.cpp report_test.cpp timing_test.cpp
  user_kernel_test.cpp window_test.cpp)
target_include_directories(spindrift_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(spindrift_tests PRIVATE
  SPINDRIFT_HAS_CUDA=$<BOOL:${SPINDRIFT_HAS_CUDA}> SPINDRIFT_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_link_libraries(spindrift_tests PRIVATE
  spindrift::benchmark spindrift::report spindrift::kernels spindrift::spindrift GTest::gmock
  rapidcheck hwy::hwy PNG::PNG X11::X11 OpenEXR::OpenEXR nlohmann_json::nlohmann_json)
add_dependencies(spindrift_tests spindrift gl_window)

gtest_discover_tests(spindrift_tests DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 300)

foreach(case symbols install csharp python)
  add_test(NAME Outside.${case}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/outside_test.sh ${case} ${PROJECT_BINARY_DIR})
  set_tests_properties(Outside.${case} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()
