#include "simulations/user/user_kernels.h"

#include <algorithm>
#include <bit>

#include "declared/user/apply.h"
#include "declared/user/field.h"
#include "declared/user/force.h"
#include "simulations/bands.h"
#include "simulations/particles/particle_args.h"

namespace spindrift {
namespace {

// As many as a slab has particles. A desktop's watchdog ends a launch that takes seconds.
constexpr std::size_t most_samples_a_launch = slab_size;

Knobs knobs_of(const UserKernel& kernel) {
  std::array<float, KernelFile::most_parameters> values{};
  std::ranges::transform(kernel.parameters(), values.begin(), [&](const Parameter& parameter) {
    return static_cast<float>(kernel.value_of(parameter)[0]);
  });
  return std::bit_cast<Knobs>(values);
}

UserCode code_of(const UserKernel& kernel, Role role) {
  std::ignore = kernel.file->require(role);
  return {kernel.file->path, kernel.file->code};
}

auto field_kernel(const UserKernel& kernel) {
  return kernels::user::field().followed_by(code_of(kernel, Role::field));
}

auto force_kernel(const UserKernel& kernel) {
  return kernels::user::force().followed_by(code_of(kernel, Role::force));
}

auto apply_kernel(const UserKernel& kernel) {
  const auto arrays = static_cast<int>(kernel.file->require(Role::apply));
  return kernels::user::apply({.arrays = arrays}).followed_by(code_of(kernel, Role::apply));
}

void launch(const UserField& field, Backend& backend, const Region& region, const Points& points,
            Buffer& samples) {
  FieldArgs args{.knobs = knobs_of(field.kernel),
                 .origin = triple(glm::dvec3(region.origin), field.noise.frequency),
                 .offset = triple(field.noise.offset, field.seconds),
                 .width = region.size.x,
                 .height = region.size.y,
                 .first_row = 0,
                 .first_slice = 0,
                 .scattered_axes = static_cast<uint>(std::ranges::find(points.axes, nullptr) -
                                                     points.axes.begin())};
  for_each_band(Region{.size = region.size}, most_samples_a_launch, 0, [&](const Region& band) {
    args.first_row = band.origin.y;
    args.first_slice = band.origin.z;
    backend.launch(
        field_kernel(field.kernel), band.size, args,
        {.samples = samples, .dx = points.axes[0], .dy = points.axes[1], .dz = points.axes[2]});
  });
}

}  // namespace

KernelId user_kernel_id(const UserKernel& kernel, Role role) {
  if (role == Role::field) return field_kernel(kernel);
  if (role == Role::force) return force_kernel(kernel);
  return apply_kernel(kernel);
}

void UserField::fill(Backend& backend, const Region& region, Buffer& samples) const {
  launch(*this, backend, region, {}, samples);
}

void UserField::sample(Backend& backend, const Points& points, Buffer& samples) const {
  launch(*this, backend, {points.origin, {points.count}}, points, samples);
}

void find_user_forces(Backend& backend, const UserKernel& kernel, const Slabs::Slab& slab,
                      double seconds, float ageing, Buffer& forces) {
  const ForceArgs args{knobs_of(kernel), static_cast<float>(seconds), ageing,
                       slab.velocities ? 1U : 0U};
  backend.launch(
      force_kernel(kernel), {slab.count()}, args,
      {.particles = *slab.states, .velocities = slab.velocities.get(), .forces = forces});
}

void apply_user_kernel(Backend& backend, const UserKernel& kernel, std::uint32_t count,
                       std::array<Buffer*, KernelFile::most_arrays> arrays, Buffer& results) {
  backend.launch(apply_kernel(kernel), {count}, {knobs_of(kernel)},
                 {.results = results,
                  .a_array = *arrays[0],
                  .b_array = arrays[1],
                  .c_array = arrays[2],
                  .d_array = arrays[3]});
}

}  // namespace spindrift
