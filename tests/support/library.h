// Calls libspindrift through its C header, with owning handles and results in vectors.
#pragma once

#include <spindrift.h>

#include "support/noise.h"

namespace spindrift::test {

using BackendHandle = Handle<spindrift_backend*, spindrift_backend_close>;
using SceneHandle = Handle<spindrift_scene*, spindrift_scene_close>;
using SamplerHandle = Handle<spindrift_sampler*, spindrift_sampler_close>;

inline void check(spindrift_status status) {
  if (status != SPINDRIFT_OK) throw Error("status {}: {}", int{status}, spindrift_last_error());
}

// Whether a call was refused as bad input, with `words` in its message.
inline testing::AssertionResult refused(spindrift_status status, std::string_view words) {
  const std::string_view why = spindrift_last_error();
  return testing::AssertionResult(status == SPINDRIFT_BAD_INPUT && why.find(words) != why.npos)
         << "status " << status << ": " << why;
}

inline BackendHandle open_library(BackendKind kind, unsigned flags = 0, int threads = 0) {
  spindrift_backend* backend = nullptr;
  check(spindrift_backend_open(std::string(name_of(kind)).c_str(), threads, flags, &backend));
  return BackendHandle(backend);
}

class LibraryOnTheCpu : public testing::Test {
 protected:
  BackendHandle library = open_library(BackendKind::cpu);
};

using Assignments = std::vector<std::pair<const char*, std::string>>;

inline SceneHandle load(const BackendHandle& backend, const char* name,
                        const Assignments& assignments = {}) {
  spindrift_scene* loaded = nullptr;
  check(spindrift_scene_load(backend.get(), name, &loaded));
  SceneHandle scene(loaded);
  for (const auto& [key, text] : assignments) check(spindrift_set(loaded, key, text.c_str()));
  return scene;
}

template <class Element>
spindrift_output into(std::vector<Element>& elements) {
  return {elements.data(), elements.size() * sizeof(Element), nullptr, 0};
}

inline Samples fill(const SceneHandle& scene, const spindrift_grid& grid) {
  Samples values(std::size_t{grid.size[0]} * grid.size[1] * grid.size[2], std::nanf(""));
  const spindrift_output output = into(values);
  check(spindrift_fill(scene.get(), &grid, &output));
  return values;
}

inline spindrift_points scattered(std::span<const glm::vec4> places) {
  const glm::vec4& first = places.front();
  return {places.size(), {&first.x, &first.y, &first.z, &first.w}, sizeof first, {}, 0};
}

inline Sampled sample(const SceneHandle& scene, const spindrift_points& points) {
  Sampled found{Samples(points.count, std::nanf("")),
                std::vector(points.count, glm::vec4(std::nanf("")))};
  const std::array outputs{into(found.values), into(found.gradients)};
  check(spindrift_sample(scene.get(), &points, &outputs[0], &outputs[1]));
  return found;
}

inline SamplerHandle open_sampler(const SceneHandle& scene, const std::int64_t* origin = nullptr,
                                  double time = 0) {
  spindrift_sampler* sampler = nullptr;
  check(spindrift_sampler_open(scene.get(), origin, time, &sampler));
  return SamplerHandle(sampler);
}

inline float value_at(const SamplerHandle& sampler, glm::vec4 at) {
  return spindrift_sampler_value(sampler.get(), at.x, at.y, at.z, at.w);
}

inline std::vector<spindrift_particle> read_particles(const SceneHandle& scene) {
  spindrift_scene_info info{};
  check(spindrift_scene_describe(scene.get(), &info));
  std::vector<spindrift_particle> particles(info.particle_count);
  const spindrift_output output = into(particles);
  check(spindrift_particles_read(scene.get(), &output));
  return particles;
}

inline Samples read_attribute(const SceneHandle& scene, const char* name, std::size_t components) {
  spindrift_scene_info info{};
  check(spindrift_scene_describe(scene.get(), &info));
  Samples values(info.particle_count * components, std::nanf(""));
  const spindrift_output output = into(values);
  check(spindrift_attribute_read(scene.get(), name, &output));
  return values;
}

inline spindrift_status write_attribute(const SceneHandle& scene, const char* name,
                                        const Samples& values) {
  return spindrift_attribute_write(scene.get(), name, values.data(), values.size());
}

// For comparing to the bit.
template <class Range>
std::string bytes_of(const Range& elements) {
  const auto bytes = std::as_bytes(std::span(elements));
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace spindrift::test
