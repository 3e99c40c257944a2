# Builds for 64-bit Windows with what ./libraries has put in the cache.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)

set(cache $ENV{XDG_CACHE_HOME})
if(NOT cache)
  set(cache $ENV{HOME}/.cache)
endif()
set(SPINDRIFT_WINDOWS_CACHE ${cache}/spindrift-windows CACHE PATH "Holds the compiler and the libraries")
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES SPINDRIFT_WINDOWS_CACHE)

set(tools ${SPINDRIFT_WINDOWS_CACHE}/mingw/bin/x86_64-w64-mingw32)
set(CMAKE_C_COMPILER ${tools}-gcc)
set(CMAKE_CXX_COMPILER ${tools}-g++)
set(CMAKE_RC_COMPILER ${tools}-windres)

# GCC does not align its stack for AVX on Windows (its bug 54412), so no move may count on that.
set(CMAKE_C_FLAGS_INIT -Wa,-muse-unaligned-vector-move)
set(CMAKE_CXX_FLAGS_INIT ${CMAKE_C_FLAGS_INIT})
# Users have no runtime of GCC's.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)

set(CMAKE_FIND_ROOT_PATH ${SPINDRIFT_WINDOWS_CACHE}/root)
set(CMAKE_PREFIX_PATH /usr)
set(CMAKE_LIBRARY_ARCHITECTURE x86_64-linux-gnu)  # Where Debian puts some headers' CMake files.
foreach(kind INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
