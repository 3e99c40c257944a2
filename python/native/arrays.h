// Checks Python's arrays before the C library is given their addresses.
#pragma once

#include <nanobind/ndarray.h>

#include "calls.h"

namespace spindrift::python {

using Input = nb::ndarray<nb::ro>;

template <class Array>
void require_floats(const Array& array, bool reaches_cuda, const std::string& name) {
  if (array.dtype() != nb::dtype<float>()) refuse(name + " must be float32");
  const int device = array.device_type();
  if (device == nb::device::cuda::value) {
    if (!reaches_cuda) refuse(name + " is on the GPU, which takes backend=\"cuda\"");
  } else if (device != nb::device::cpu::value && device != nb::device::cuda_host::value) {
    refuse(name + " must be in the host's memory or in plain CUDA memory");
  }
}

template <class Array>
bool is_contiguous(const Array& array) {
  std::int64_t step = 1;
  for (std::size_t axis = array.ndim(); axis-- > 0;) {
    if (array.shape(axis) > 1 && array.stride(axis) != step) return array.size() == 0;
    step *= static_cast<std::int64_t>(array.shape(axis));
  }
  return true;
}

inline const float* floats_of(const Input& array, bool reaches_cuda) {
  require_floats(array, reaches_cuda, "an array");
  if (!is_contiguous(array)) refuse("an array must be contiguous");
  return static_cast<const float*>(array.data());
}

// It keeps the array alive.
struct Output {
  Output(nb::handle object, bool reaches_cuda) {
    if (!nb::try_cast(object, array, false)) refuse("out must be an array that can be written");
    require_floats(array, reaches_cuda, "out");
    if (!is_contiguous(array)) refuse("out must be contiguous, in C order");
    output = {array.data(), array.nbytes(), nullptr, 0};
  }

  nb::ndarray<> array;
  spindrift_output output{};
};

// One point in each row.
inline spindrift_points points_of(const Input& rows, bool reaches_cuda) {
  require_floats(rows, reaches_cuda, "points");
  if (rows.ndim() != 2 || rows.shape(1) < 1 || rows.shape(1) > 4)
    refuse("points must have 1 to 4 coordinates, along the last axis");
  spindrift_points points{};
  points.count = rows.shape(0);
  if (points.count > 1 && rows.stride(0) <= 0) refuse("points must lie at rising addresses");
  points.stride = points.count > 1 ? rows.stride(0) * sizeof(float) : 0;
  for (std::size_t axis = 0; axis < rows.shape(1); ++axis)
    points.axes[axis] =
        static_cast<const float*>(rows.data()) + static_cast<std::int64_t>(axis) * rows.stride(1);
  return points;
}

inline void read_origin(const nb::tuple& given, std::int64_t* origin) {
  if (given.size() > 4) refuse("origin takes up to four whole numbers: x, y, z and w");
  for (std::size_t axis = 0; axis < given.size(); ++axis) {
    if (!nb::try_cast(given[axis], origin[axis]))
      refuse("origin takes whole numbers, within 1e15 of zero");
  }
}

}  // namespace spindrift::python
