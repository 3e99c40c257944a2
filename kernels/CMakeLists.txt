include(KernelDeclarations)

add_library(spindrift_kernels INTERFACE)
add_library(spindrift::kernels ALIAS spindrift_kernels)
target_include_directories(spindrift_kernels INTERFACE
  ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
spindrift_declare_kernels()
return(PROPAGATE SPINDRIFT_CPU_KERNELS SPINDRIFT_ONE_ITEM_KERNELS)
