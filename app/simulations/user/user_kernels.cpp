#include "simulations/user/user_kernels.h"

#include <algorithm>

#include "declared/user/apply.h"
#include "declared/user/field.h"
#include "declared/user/force.h"
#include "simulations/bands.h"
#include "simulations/particles/particle_args.h"
#include "simulations/user/user_run.h"

namespace spindrift {
namespace {

const Program& program_for(const UserKernel& kernel, Role role) {
  std::ignore = kernel.file->require(role);
  return kernel.file->programs.at(role);
}

auto field_kernel(const UserKernel& kernel) {
  return with_program(kernels::user::field(), kernel, program_for(kernel, Role::field));
}

auto force_kernel(const UserKernel& kernel) {
  return with_program(kernels::user::force(), kernel, program_for(kernel, Role::force));
}

auto apply_kernel(const UserKernel& kernel) {
  const auto arrays = static_cast<int>(kernel.file->require(Role::apply));
  return with_program(kernels::user::apply({.arrays = arrays}), kernel,
                      program_for(kernel, Role::apply));
}

void launch(const UserField& field, ScratchPool& memory, const Region& region, const Points& points,
            Buffer& samples) {
  const auto id = field_kernel(field.kernel);
  UserRun run(memory, id, field.kernel, program_for(field.kernel, Role::field),
              {.time = {field.seconds, 0, 0, 0}});
  FieldArgs args{.given = run.given(),
                 .origin = triple(glm::dvec3(region.origin), field.noise.frequency),
                 .offset = triple(field.noise.offset, field.seconds),
                 .width = region.size.x,
                 .height = region.size.y,
                 .first_row = 0,
                 .first_slice = 0,
                 .scattered_axes = static_cast<uint>(std::ranges::find(points.axes, nullptr) -
                                                     points.axes.begin())};
  for_each_band(Region{.size = region.size}, run.items_a_launch(), 0, [&](const Region& band) {
    args.first_row = band.origin.y;
    args.first_slice = band.origin.z;
    memory.backend().launch(id, band.size, args,
                            {.stops = run.stops(),
                             .samples = samples,
                             .dx = points.axes[0],
                             .dy = points.axes[1],
                             .dz = points.axes[2]});
  });
  run.finish(region.size.volume());
}

}  // namespace

KernelId user_kernel_id(const UserKernel& kernel, Role role) {
  if (role == Role::field) return field_kernel(kernel);
  if (role == Role::force) return force_kernel(kernel);
  return apply_kernel(kernel);
}

void UserField::fill(ScratchPool& memory, const Region& region, Buffer& samples) const {
  launch(*this, memory, region, {}, samples);
}

void UserField::sample(ScratchPool& memory, const Points& points, Buffer& samples) const {
  launch(*this, memory, {points.origin, {points.count}}, points, samples);
}

void find_user_forces(ScratchPool& memory, const UserKernel& kernel, const Slabs::Slab& slab,
                      double seconds, float ageing, Buffer& forces) {
  const auto id = force_kernel(kernel);
  UserRun run(memory, id, kernel, program_for(kernel, Role::force), {.time = {seconds, 0, 0, 0}});
  run.for_each_part(slab.count(), [&](Extent part) {
    memory.backend().launch(
        id, part, {run.given(), static_cast<float>(seconds), ageing, slab.velocities ? 1U : 0U},
        {.stops = run.stops(),
         .particles = *slab.states,
         .velocities = slab.velocities.get(),
         .forces = forces});
  });
}

void apply_user_kernel(ScratchPool& memory, const UserKernel& kernel, std::uint32_t count,
                       std::array<Buffer*, KernelFile::most_arrays> arrays, Buffer& results) {
  const auto id = apply_kernel(kernel);
  UserRun run(memory, id, kernel, program_for(kernel, Role::apply), {});
  run.for_each_part(count, [&](Extent part) {
    memory.backend().launch(id, part, {run.given()},
                            {.stops = run.stops(),
                             .results = results,
                             .a_array = *arrays[0],
                             .b_array = arrays[1],
                             .c_array = arrays[2],
                             .d_array = arrays[3]});
  });
}

}  // namespace spindrift
