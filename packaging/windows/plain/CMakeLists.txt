# Builds a library whose package has no build for Windows: LIBRARY, from the files that match SOURCES.
cmake_minimum_required(VERSION 4.4)
project(plain LANGUAGES C CXX)

file(GLOB sources ${SOURCES})
add_library(${LIBRARY} ${sources})
set(include ${CMAKE_INSTALL_PREFIX}/include)
target_include_directories(${LIBRARY} PRIVATE
  ${include} ${include}/imgui ${include}/imgui/backends ${include}/stb)
install(TARGETS ${LIBRARY})
