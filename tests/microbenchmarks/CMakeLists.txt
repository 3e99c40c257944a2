add_executable(spindrift_kernel_bench main.cpp gravity_cases.cpp noise_cases.cpp particle_cases.cpp primitive_cases.cpp)
target_link_libraries(spindrift_kernel_bench PRIVATE
  spindrift::timing spindrift_all_kernels)

add_executable(spindrift_library_bench library.cpp)
target_link_libraries(spindrift_library_bench PRIVATE
  spindrift::spindrift spindrift::timing spindrift_native_kernels)

add_executable(spindrift_shader_bench shaders.cpp)
target_link_libraries(spindrift_shader_bench PRIVATE spindrift::timing spindrift_native_kernels)
