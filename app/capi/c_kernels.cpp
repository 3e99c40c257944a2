// The C functions for users' kernels.

#include "capi/handles.h"
#include "language/read_kernel.h"
#include "simulations/catalog.h"

using namespace spindrift;
using namespace spindrift::capi;

spindrift_status spindrift_scene_use_kernel(spindrift_scene* scene, const char* path) {
  return with(scene, {}, [&](LoadedScene& loaded) {
    loaded.attach(path != nullptr ? read_kernel(path) : nullptr);
  });
}

spindrift_status spindrift_scene_for_kernel(spindrift_backend* backend, const char* path,
                                            spindrift_scene** scene) {
  return make_scene(backend, scene,
                    [&] { return scene_for(read_kernel(given(path, "path"))).settings; });
}

spindrift_status spindrift_kernel_load(spindrift_backend* backend, const char* path,
                                       spindrift_kernel** kernel) {
  return make_handle(backend, TouchesGl::no, kernel, [&](Backend& opened) {
    return std::make_unique<ArrayKernel>(opened, read_kernel(given(path, "path")));
  });
}

spindrift_status spindrift_kernel_parse(spindrift_backend* backend, const char* text,
                                        spindrift_kernel** kernel) {
  return make_handle(backend, TouchesGl::no, kernel, [&](Backend& opened) {
    return std::make_unique<ArrayKernel>(opened, parse_kernel(given(text, "text"), "text"));
  });
}

spindrift_status spindrift_kernel_set(spindrift_kernel* kernel, const char* name, double value) {
  return with(kernel, {}, [&](ArrayKernel& loaded) {
    loaded.set(formatted("{}{}", UserKernel::prefix, given(name, "name")), decimal(value));
  });
}

spindrift_status spindrift_apply(spindrift_kernel* kernel, const float* const* arrays,
                                 size_t array_count, size_t count,
                                 const spindrift_output* results) {
  return stoppably_with(kernel, {results}, [&](ArrayKernel& loaded) {
    loaded.require_arrays(array_count);
    const Destination destination = room_in(results, count, sizeof(float), "results");
    if (count == 0) return;
    std::array<Source, KernelFile::most_arrays> sources{};
    for (std::size_t i = 0; i < array_count; ++i) {
      const float* array = given(given(arrays, "arrays")[i], "an array");
      sources.at(i) = {.memory = reinterpret_cast<const std::byte*>(array), .count = count};
      const bool in_place = destination.memory != nullptr &&
                            destination.memory + destination.offset == sources.at(i).memory;
      if (!in_place) require_apart(destination, sources.at(i));
    }
    loaded.apply(std::span(sources).first(array_count), destination);
  });
}

spindrift_status spindrift_kernel_close(spindrift_kernel* kernel) { return close_handle(kernel); }
