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

}  // namespace

KernelId user_kernel_id(const UserKernel& kernel, Role role) {
  if (role == Role::field) return field_kernel(kernel);
  if (role == Role::force) return force_kernel(kernel);
  return apply_kernel(kernel);
}

void fill_user_field(ScratchPool& memory, const UserKernel& kernel, const NoiseParams& noise,
                     double seconds, const Domain& domain, Buffer& samples) {
  const auto id = field_kernel(kernel);
  const Extent size = domain.region.size;
  UserRun run(memory, id, kernel, program_for(kernel, Role::field), {.time = {seconds, 0, 0, 0}});
  const glm::dvec2 axis = noise.x_axis();
  const glm::dvec2 to_x = axis * noise.frequency_along(0);
  const glm::dvec2 to_y = glm::dvec2(-axis.y, axis.x) * noise.frequency_along(1);
  FieldArgs args{.given = run.given(),
                 .origin = triple(glm::dvec3(domain.region.origin), noise.frequency_along(2)),
                 .turn = triple(glm::dvec3(to_x, to_y.x), to_y.y),
                 .offset = triple(noise.offset, seconds),
                 .width = size.x,
                 .height = size.y,
                 .first_row = 0,
                 .first_slice = 0,
                 .moved_axes = domain.moved_axes(),
                 .stride = domain.is_scattered ? 0U : 1U};
  for_each_band(Region{.size = size}, run.items_a_launch(), 0, [&](const Region& band) {
    args.first_row = band.origin.y;
    args.first_slice = band.origin.z;
    memory.backend().launch(id, band.size, args,
                            {.stops = run.stops(),
                             .samples = samples,
                             .dx = domain.moves[0],
                             .dy = domain.moves[1],
                             .dz = domain.moves[2]});
  });
  run.finish(size.volume());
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
