#!/usr/bin/env bash
# Uses the library as other people's projects do.
#
#   outside_test.sh CASE BUILD      CASE names one of the check_ functions
set -euo pipefail
build=$(cd "$2" && pwd)
examples=$(cd "$(dirname "${BASH_SOURCE[0]}")/../examples" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset DISPLAY WAYLAND_DISPLAY
export LC_ALL=C

skip() { echo "Skipped: $1" && exit 77; }
fail() { echo "Failed: $1" && exit 1; }

# same_as_export FILE SAMPLES ARGUMENTS...: both files end in the same floats.
same_as_export() {
  "$build/spindrift" export "${@:3}" --backend cpu -o exported.npy
  cmp <(tail -c $((4 * $2)) "$1") <(tail -c $((4 * $2)) exported.npy)
}

check_symbols() {
  diff <(nm -D --defined-only --format=just-symbols "$build/libspindrift.so" | sort) \
    <(grep -oP 'SPINDRIFT_API [^(]+ \Kspindrift_\w+' "$examples/../app/capi/spindrift.h" | sort)
  local needed allowed='ld-linux.*|lib(c|m|dl|rt|pthread|gcc_s|hwy|tbb)'
  needed=$(objdump -p "$build/libspindrift.so" | awk '$1 == "NEEDED" { print $2 }')
  grep -q '^libtbb' <<<"$needed"
  if grep -Ev "^($allowed)\.so" <<<"$needed"; then fail "a game would have to install these too"; fi
  if grep -Eq 'glfwInit|Dear ImGui' "$build/libspindrift.so"; then fail "the window is linked in"; fi
}

# A server has no OpenGL and no X11, so nothing of them may be loaded until `gl` is asked for.
check_alone() {
  cat >open.c <<'END'
#include <spindrift.h>
int main(int count, char** words) {
  static float values[64];
  const spindrift_grid grid = {{8, 8, 1}};
  const spindrift_output output = {values, sizeof values};
  spindrift_backend* backend;
  spindrift_scene* scene;
  return spindrift_backend_open(words[count - 1], 0, 0, &backend) ||
         spindrift_scene_load(backend, "field", &scene) || spindrift_fill(scene, &grid, &output);
}
END
  cc open.c -o open -I"$examples/../app/capi" -L"$build" -lspindrift -Wl,-rpath,"$build"
  loaded() { LD_DEBUG=files ./open "$1" 2>&1 | grep 'calling init' >"$1.txt"; }
  local graphics='lib(EGL|GL|OpenGL|X11|xcb)'
  loaded cpu
  if grep -E "$graphics" cpu.txt; then fail "cpu loaded these"; fi
  for backend in cuda opencl; do
    if loaded $backend && grep -E "$graphics" $backend.txt; then fail "$backend loaded these"; fi
  done
  if loaded gl; then grep -Eq "$graphics" gl.txt; fi
}

# Debian 12 has neither the C++ runtime of a new GCC nor the newest symbols of its libgcc.
check_runtime() {
  for file in portable/spindrift libspindrift.so; do
    if objdump -p "$build/$file" | grep -E 'libstdc\+\+|GCC_1[3-9]\.'; then fail "$file needs these"; fi
    if nm -D --defined-only "$build/$file" | grep __cxa_throw; then fail "$file shows its runtime"; fi
  done
}

check_toolchain() {
  printf '#!/bin/sh\necho 12.2.0\n' >old-c++
  printf '#!/bin/sh\necho cmake version 3.25.1\n' >cmake
  chmod +x old-c++ cmake
  if CXX=$work/old-c++ PATH=$work:$PATH "$examples/../run" --version 2>said; then fail "it went on"; fi
  grep 'needs GCC 13 or later, and the path has 12.2.0. Get GCC 16' said
  grep 'needs CMake 4.4 or later, and the path has 3.25.1. Get it' said
}

check_install() {
  cmake --install "$build" --prefix staged
  mv staged prefix # Nothing may depend on where it was put.
  desktop-file-validate prefix/share/applications/spindrift.desktop
  test -s prefix/share/icons/hicolor/scalable/apps/spindrift.svg
  prefix/bin/spindrift export alps --backend cpu --size 1 --origin 64,0 -o corner.npy
  local corner
  corner=$(printf 'corner %.6f' "$(tail -c 4 corner.npy | od -An -tf4)")

  cmake -S prefix/share/doc/spindrift/examples -B project -G Ninja -DCMAKE_PREFIX_PATH="$work/prefix"
  cmake --build project --target heights
  project/heights | grep -x "$corner"

  PKG_CONFIG_PATH=$(dirname "$(find "$work/prefix" -name spindrift.pc)")
  export PKG_CONFIG_PATH
  # shellcheck disable=SC2046 # The flags are several words.
  cc -std=c89 -pedantic-errors -Wall -Wextra -Werror "$examples/heights.c" -o heights \
    $(pkg-config --cflags --libs spindrift)
  LD_LIBRARY_PATH=$(pkg-config --variable=libdir spindrift) ./heights | grep -x "$corner"
}

check_csharp() {
  command -v mcs mono >/dev/null || skip "Mono is not installed"
  mcs -warnaserror -out:example.exe "$examples"/csharp/*.cs
  LD_LIBRARY_PATH=$build${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} mono example.exe heights.raw | tee said
  same_as_export heights.raw $((129 * 65)) alps --set noise.seed=7 --size 129x65 --origin -128,4096 --frames 30
  grep -E '^BadInput: noise.octaves .* from 1 to 16; it stays [0-9]+$' said
  grep -x 'sums from 579 to 579' said
  grep -E '^grid (\S+), point \1$' said
  grep -Fx "sampler $(sed -n 's/.*, point //p' said), $(grep ^slope said)" said
  "$build/spindrift" export grains --set particles.count=4K --frames 60 --backend cpu -o grains.npy
  grep -x "$(printf '4096 grains, the last at height %.4f' "$(tail -c 8 grains.npy | od -An -tf4 -N4)")" said
}

check_binding() {
  command -v mcs mono >/dev/null || skip "Mono is not installed"
  diff <(nm -D --defined-only --format=just-symbols "$build/libspindrift.so" | sort) \
    <(grep -oP 'extern \w+ \Kspindrift_\w+' "$examples/csharp/Spindrift.cs" | sort -u)
  mcs -warnaserror -codepage:utf8 -out:test.exe "$examples"/{csharp/Spindrift.cs,unity/*.cs,../tests/csharp/*.cs}
  LD_LIBRARY_PATH=$build${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} mono test.exe
}

# The package is installed as a wheel would be, and tested there.
check_package() {
  python=$(sed -n 's/^Python_EXECUTABLE:[A-Z]*=//p' "$build/CMakeCache.txt")
  grep -q '^SPINDRIFT_PYTHON:BOOL=ON' "$build/CMakeCache.txt" || skip "SPINDRIFT_PYTHON is off"
  cmake --install "$build" --component python --prefix site >/dev/null
  PATH=$build:$PATH PYTHONPATH=$work/site PYTHONDONTWRITEBYTECODE=1 \
    "${python:-python3}" -m pytest -q -rs -p no:cacheprovider "$examples/../python/tests"
}

check_python() {
  # Debian's NumPy belongs to Debian's Python, which need not be the first on the path.
  for python in python3 /usr/bin/python3; do
    "$python" -c 'import numpy' 2>/dev/null || continue
    LD_LIBRARY_PATH=$build${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} "$python" "$examples/fill_numpy.py" canyon canyon.npy
    same_as_export canyon.npy $((640 * 360)) canyon --size 640x360
    return
  done
  skip "NumPy is not installed"
}

"check_$1"
