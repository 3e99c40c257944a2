#include "engine/user_kernels.h"

#include <algorithm>
#include <bit>

#include "engine/bands.h"
#include "engine/particle_args.h"
#include "prelude/host.h"

#include "user/args.h"

namespace spindrift {
namespace {

// As many as a slab has particles. A desktop's watchdog ends a launch that takes seconds.
constexpr std::size_t most_samples_a_launch = Particles::slab_size;

Knobs knobs_of(const UserKernel& kernel) {
  std::array<float, KernelFile::most_parameters> values{};
  std::ranges::transform(kernel.parameters(), values.begin(), [&](const Parameter& parameter) {
    return static_cast<float>(kernel.value_of(parameter)[0]);
  });
  return std::bit_cast<Knobs>(values);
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
  Kernel& kernel = backend.kernel(user_kernel_id(field.kernel, Role::field));
  for_each_band(Region{.size = region.size}, most_samples_a_launch, 0, [&](const Region& band) {
    args.first_row = band.origin.y;
    args.first_slice = band.origin.z;
    backend.launch(kernel, band.size, args,
                   {&samples, points.axes[0], points.axes[1], points.axes[2]});
  });
}

}  // namespace

KernelId user_kernel_id(const UserKernel& kernel, Role role) {
  const auto arguments = static_cast<int>(kernel.file->require(role));
  constexpr std::array paths{"user/field.h", "user/force.h", "user/apply.h"};
  return {.path = paths.at(static_cast<std::size_t>(role)),
          .variant = arguments,
          .user = {kernel.file->path(), kernel.file->code()}};
}

void UserField::fill(Backend& backend, const Region& region, Buffer& samples) const {
  launch(*this, backend, region, {}, samples);
}

void UserField::sample(Backend& backend, const Points& points, Buffer& samples) const {
  launch(*this, backend, {points.origin, {points.count}}, points, samples);
}

void find_user_forces(Backend& backend, const UserKernel& kernel, const Particles::Slab& slab,
                      double seconds, float ageing, Buffer& forces) {
  const ForceArgs args{knobs_of(kernel), static_cast<float>(seconds), ageing,
                       slab.velocities ? 1U : 0U};
  backend.launch(backend.kernel(user_kernel_id(kernel, Role::force)), {slab.count()}, args,
                 {slab.states.get(), slab.velocities.get(), &forces});
}

void apply_user_kernel(Backend& backend, const UserKernel& kernel, std::uint32_t count,
                       std::array<Buffer*, KernelFile::most_arrays> arrays, Buffer& results) {
  backend.launch(backend.kernel(user_kernel_id(kernel, Role::apply)), {count},
                 ApplyArgs{knobs_of(kernel)},
                 {&results, arrays[0], arrays[1], arrays[2], arrays[3]});
}

}  // namespace spindrift
