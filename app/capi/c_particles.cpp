// The C functions for particles.

#include "capi/handles.h"

using namespace spindrift;
using namespace spindrift::capi;

static_assert(sizeof(spindrift_particle) == sizeof(ParticleVertex));

spindrift_status spindrift_particles_step(spindrift_scene* scene, double seconds) {
  return with(scene, {},
              [&](LoadedScene& loaded) { loaded.step(checked_step(seconds, "seconds")); });
}

spindrift_status spindrift_particles_read(spindrift_scene* scene,
                                          const spindrift_output* particles) {
  return with(scene, {particles}, [&](LoadedScene& loaded) {
    loaded.read_particles(
        room_in(particles, loaded.particle_count(), sizeof(spindrift_particle), "particles"));
  });
}

spindrift_status spindrift_attribute_count(spindrift_scene* scene, size_t* count) {
  return with(scene, {}, [&](const LoadedScene& loaded) {
    *given(count, "count") = loaded.type().attributes().size();
  });
}

spindrift_status spindrift_attribute_describe(spindrift_scene* scene, size_t index,
                                              spindrift_attribute_info* info) {
  return with(scene, {}, [&](const LoadedScene& loaded) {
    const std::vector<Output> all = loaded.type().attributes();
    const Output& attribute = all[checked_index(index, all.size(), "attributes")];
    *given(info, "info") = {lasting(attribute.name), static_cast<size_t>(attribute.components),
                            attribute.range.min, attribute.range.max};
  });
}

spindrift_status spindrift_attribute_read(spindrift_scene* scene, const char* name,
                                          const spindrift_output* values) {
  return with(scene, {values}, [&](LoadedScene& loaded) {
    const Output attribute = loaded.type().attribute(given(name, "name"));
    loaded.read_attribute(attribute, room_in(values, loaded.particle_count(),
                                             attribute.components * sizeof(float), "values"));
  });
}

spindrift_status spindrift_attribute_write(spindrift_scene* scene, const char* name,
                                           const float* values, size_t count) {
  return with(scene, {}, [&](LoadedScene& loaded) {
    const Output attribute = loaded.type().attribute(given(name, "name"));
    if (count != loaded.particle_count() * attribute.components) {
      throw InputError("count cannot be {}; {} particles have {} floats of {} each", count,
                       loaded.particle_count(), attribute.components, attribute.name);
    }
    loaded.write_attribute(
        attribute,
        {.memory = reinterpret_cast<const std::byte*>(given(values, "values")), .count = count});
  });
}

spindrift_status spindrift_particles_restart(spindrift_scene* scene) {
  return with(scene, {}, [](LoadedScene& loaded) { loaded.restart(); });
}
