# Builds as part of Spindrift, or alone against an installed one.
cmake_minimum_required(VERSION 4.4)
project(spindrift_examples LANGUAGES C)

if(PROJECT_IS_TOP_LEVEL)
  find_package(spindrift 0.2 REQUIRED)
endif()
find_package(glfw3 3.3 REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL)

add_executable(heights heights.c)
target_link_libraries(heights PRIVATE spindrift::spindrift)

add_executable(gl_window gl_window.c)
target_link_libraries(gl_window PRIVATE spindrift::spindrift glfw OpenGL::OpenGL)
