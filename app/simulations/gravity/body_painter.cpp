#include "simulations/gravity/body_painter.h"

#include <glm/gtc/matrix_access.hpp>

#include "declared/gravity/outline.h"
#include "declared/gravity/show.h"
#include "simulations/particles/particle_args.h"

namespace spindrift {
namespace {

// What the picture is centred on, and the length that is 1 in it.
Bulk framed_bulk(const BodyPainter& painter, double time) {
  Bulk bulk = painter.start.bulk;
  if (painter.params.follows) bulk.centre += painter.store.travel(time);
  if (painter.start.age > 0) bulk.radius *= std::pow(1 + time / painter.start.age, 2.0 / 3);
  return bulk;
}

// Returns how many bodies' worth of light there is.
double set_looks(const BodyPainter& painter, std::span<ComponentLook> looks) {
  const std::vector<Component>& components = painter.start.components;
  std::int64_t luminous = 0;
  for (std::int64_t first = 0; const Component& each : components) {
    if (each.family != Family::dark) luminous += each.end - first;
    first = each.end;
  }
  const float dark = luminous == 0 || painter.params.shows_dark_matter ? 1 : 0;
  for (ComponentLook& unused : looks) unused.first = ~0U;
  std::int64_t first = 0;
  for (std::size_t i = 0; i < components.size(); first = components[i++].end) {
    const auto& [end, family, shades, opacities] = components[i];
    const glm::vec2 shown = family == Family::dark ? opacities * dark : opacities;
    looks[i] = {static_cast<uint>(first),
                1 / static_cast<float>(std::max<std::int64_t>(end - first, 1)),
                shades.x,
                shades.y,
                shown.x,
                shown.y,
                0,
                0};
  }
  return static_cast<double>(luminous > 0 ? luminous : first);
}

void outline_tree(const BodyPainter& painter, const Target& target, Triple offset) {
  const TreeCode& code = painter.store.code();
  const TreeCode::Level level = code.level_below_root(painter.params.tree_level);
  if (level.nodes == 0) return;
  const uint points = std::clamp((4U << 20) / level.nodes, 256U, 8192U);
  // Lines are as bright as this, whatever their length, and fainter as they crowd.
  const double brightness = 0.25 * std::pow(0.75, painter.params.tree_level);
  const glm::vec3 up_row = glm::row(target.lens.to_clip, 1);
  const double focal_pixels = glm::length(up_row) * target.lens.size.y / 2.0;
  Lens lens = target.lens;
  lens.brightness = static_cast<float>(brightness * focal_pixels * 2 * std::numbers::pi / points);
  lens.shutter = 0;
  code.backend().launch(
      kernels::gravity::outline(), {points, level.nodes},
      {.screen = screen_of(lens, most_bodies),
       .offset = offset,
       .right = triple(glm::normalize(glm::vec3(glm::row(lens.to_clip, 0))), 1.0 / points),
       .up = triple(glm::normalize(up_row)),
       .first_node = level.first,
       .bodies = code.size()},
      {.positions = *code.records().positions,
       .shapes = *level.shapes,
       .light = *target.buffers[0]});
}

}  // namespace

std::vector<KernelId> BodyPainter::kernels() {
  return {kernels::gravity::show({.drawing = DRAW_SPLATS}), kernels::gravity::outline()};
}

void BodyPainter::paint(const Target& target, double lead) const {
  Backend& backend = store.backend();
  const TimedStage stage(backend, "splats");
  const Units& units = store.units();
  const double time = store.time() - lead;
  const Bulk bulk = framed_bulk(*this, time);
  const glm::dvec3 origin = units.origin + units.velocity * time;
  const double to_drift = units.speed / units.length;
  const double spacing = bulk.radius / units.length / std::cbrt(store.count());
  const double top_speed = 2 * std::sqrt(params.constant * store.mass() / bulk.radius);

  BodyShowArgs args{};
  Lens lens = target.lens;
  lens.brightness *=
      static_cast<float>(static_cast<double>(store.count()) / set_looks(*this, args.components));
  args.screen = screen_of(lens, store.count());
  args.screen.colour_by = static_cast<uint>(params.colour_by);
  args.bodies = static_cast<uint>(store.count());
  args.lead = TreeCode::limited(lead * to_drift);
  args.drift_a_second =
      static_cast<float>(params.step * params.steps / seconds(fixed_step) * to_drift);
  args.inverse_top_speed = static_cast<float>(top_speed > 0 ? units.speed / top_speed : 0.5);
  args.inverse_spacing = static_cast<float>(1 / (100 * spacing * spacing));
  const auto& [positions, velocities, accelerations] = store.code().records();

  if (target.form == Target::Form::vertices) {
    args.offset = triple(origin, units.length);
    const Buffer& places = store.places();
    for (uint slab = 0; const uint count : slab_counts(store.count())) {
      for_each_part(count, [&](uint first, Extent part) {
        args.first = slab * slab_size + first;
        args.first_out = first;
        backend.launch(kernels::gravity::show({.drawing = DRAW_POINTS}), part, args,
                       {*positions, *velocities, palette, &places, nullptr, target.buffers[slab]});
      });
      ++slab;
    }
    return;
  }

  args.offset = triple((origin - bulk.centre) / bulk.radius, units.length / bulk.radius);
  backend.clear(*target.buffers[0]);
  for_each_part(store.code().size(), [&](uint first, Extent part) {
    args.first = first;
    backend.launch(kernels::gravity::show({.drawing = DRAW_SPLATS}), part, args,
                   {.positions = *positions,
                    .velocities = *velocities,
                    .palette = palette,
                    .light = target.buffers[0]});
  });
  if (params.tree_level > 0) outline_tree(*this, target, args.offset);
}

}  // namespace spindrift
