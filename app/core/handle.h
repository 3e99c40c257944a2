// Ownership of a C API's handle.
#pragma once

#include <memory>
#include <type_traits>

namespace spindrift {

template <auto release>
struct Releases {
  template <class Pointer>
  void operator()(Pointer handle) const {
    release(handle);
  }
};

// For example `Handle<cudaStream_t, cudaStreamDestroy>`.
template <class Pointer, auto release>
using Handle = std::unique_ptr<std::remove_pointer_t<Pointer>, Releases<release>>;

// A base for what is known by its address, and so may be neither copied nor moved.
struct NonMovable {
  NonMovable() = default;
  NonMovable(const NonMovable&) = delete;
  NonMovable& operator=(const NonMovable&) = delete;
  ~NonMovable() = default;
};

}  // namespace spindrift
