# Every kernel, as FILE:VARIANTS. GPUs compile them at run time and the CPU ahead of time.
set(SPINDRIFT_KERNELS
    common/fma_probe.h:1
    noise/locate.h:1
    noise/cubic_grid.h:12
    noise/simplex_grid.h:10
    noise/cellular_grid.h:6
    noise/points.h:64
    noise/compose.h:2
    noise/scattered.h:3
    noise/normals.h:1
    particles/spawn.h:1
    particles/flow.h:6
    grains/count.h:1
    grains/allot.h:1
    grains/sort.h:1
    grains/collide.h:1
    grains/drop.h:1
    grains/show.h:1
    PARENT_SCOPE)

add_library(spindrift_kernels INTERFACE)
add_library(spindrift::kernels ALIAS spindrift_kernels)
target_include_directories(spindrift_kernels INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
