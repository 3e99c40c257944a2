add_executable(spindrift_noise_bench noise_bench.cpp)
target_link_libraries(spindrift_noise_bench PRIVATE spindrift::engine spindrift::gl)
