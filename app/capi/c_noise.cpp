// The C functions for noise.

#include "capi/handles.h"

using namespace spindrift;
using namespace spindrift::capi;

struct spindrift_sampler {
  Sampler contents;
};

namespace {

// For a call that returns a value.
[[gnu::cold]] float not_a_number(std::string_view why) noexcept {
  failure(SPINDRIFT_BAD_INPUT, why);
  return std::numeric_limits<float>::quiet_NaN();
}

}  // namespace

spindrift_status spindrift_scene_grid(spindrift_scene* scene, double time, spindrift_grid* grid) {
  return with(scene, {}, [&](const LoadedScene& loaded) {
    const auto [origin, size] = loaded.region_at(sim_time(checked_time(time)));
    *given(grid, "grid") = {
        {size.x, size.y, size.z}, {origin.x, origin.y, origin.z, origin.w}, time};
  });
}

spindrift_status spindrift_fill(spindrift_scene* scene, const spindrift_grid* grid,
                                const spindrift_output* values) {
  return stoppably_with(scene, {values}, [&](LoadedScene& loaded) {
    const Region region = region_of(*given(grid, "grid"));
    loaded.fill(region, checked_time(grid->time),
                room_in(values, region.size.volume(), sizeof(float), "values"));
  });
}

spindrift_status spindrift_sample(spindrift_scene* scene, const spindrift_points* points,
                                  const spindrift_output* values,
                                  const spindrift_output* gradients) {
  return stoppably_with(scene, {values, gradients}, [&](LoadedScene& loaded) {
    const PointSources sources = sources_of(*given(points, "points"));
    const Destination for_values = room_in(values, points->count, sizeof(float), "values");
    Destination for_gradients;
    if (gradients != nullptr) {
      for_gradients = room_in(gradients, points->count, sizeof(glm::vec4), "gradients");
    }
    require_apart(for_values, for_gradients);
    for (const Source source : sources.axes) {
      require_apart(for_values, source);
      require_apart(for_gradients, source);
    }
    loaded.sample(sources, checked_time(points->time), for_values, for_gradients);
  });
}

spindrift_status spindrift_sampler_open(spindrift_scene* scene, const int64_t* origin, double time,
                                        spindrift_sampler** sampler) {
  if (sampler != nullptr) *sampler = nullptr;
  return with(scene, {}, [&](LoadedScene& loaded) {
    given(sampler, "the place for the handle");
    const glm::i64vec4 first =
        origin != nullptr ? origin_of(std::span<const int64_t, 4>(origin, 4)) : glm::i64vec4(0);
    *sampler = new spindrift_sampler{loaded.sampler(first, checked_time(time))};
  });
}

float spindrift_sampler_value(const spindrift_sampler* sampler, float x, float y, float z,
                              float w) {
  if (sampler == nullptr) return not_a_number("sampler is null");
  return sampler->contents.value({x, y, z, w});
}

float spindrift_sampler_gradient(const spindrift_sampler* sampler, float x, float y, float z,
                                 float w, float* gradient) {
  if (sampler == nullptr) return not_a_number("sampler is null");
  if (gradient == nullptr) return not_a_number("gradient is null");
  if (!sampler->contents.has_gradients()) return not_a_number("a kernel's field has no gradients");
  return sampler->contents.value({x, y, z, w}, std::span<float, 4>(gradient, 4));
}

spindrift_status spindrift_sampler_close(spindrift_sampler* sampler) {
  delete sampler;
  return SPINDRIFT_OK;
}
