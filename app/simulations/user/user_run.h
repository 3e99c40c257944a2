// What every launch of a user's code needs: its uniforms, launches that are short enough, and a
// check that no item was stopped.
#pragma once

#include <glm/glm.hpp>

#include "compute/backend.h"
#include "core/clock.h"
#include "params/user_kernel.h"
#include "prelude/host.h"

#include "user/args.h"

namespace spindrift {

// As shaders/user/library.glsl reads them.
struct Uniforms {
  glm::vec4 time{
      0};  // In seconds, and a step's; then the step's number, and the steps in a second.
  glm::vec4 resolution{0}, mouse{0};
  glm::vec4 widths{1}, heights{1}, repeats{0}, is_linear{0};  // Of each channel.
  glm::vec4 swarm{0};                                         // The count, the radius and the seed.
  glm::vec4 strides{0};  // Between a neighbour grid's rows, and between its slices.
};

// The id refers to the kernel's file.
template <class Id>
Id with_program(const Id& id, const UserKernel& kernel, const Program& program) {
  return id.followed_by({kernel.file->path, program.code});
}

class UserRun : NonMovable {
 public:
  UserRun(ScratchPool& memory, const KernelId& id, const UserKernel& kernel, const Program& program,
          const Uniforms& uniforms);

  [[nodiscard]] const Given& given() const { return given_; }
  [[nodiscard]] Buffer& stops() const { return stops_; }
  // A desktop's watchdog ends a launch that takes seconds.
  [[nodiscard]] std::uint32_t items_a_launch() const { return compiled_.items_a_launch; }
  // After the launches. If the code may stop, it waits for them, and throws KernelStopped if it
  // did.
  void finish(std::size_t items);

  // Calls `launch(extent)` for each part of a row of items, which `given` then has the start of.
  template <class Launch>
  void for_each_part(std::uint32_t items, const Launch& launch) {
    for (; given_.first < items; given_.first += items_a_launch())
      launch(Extent{std::min(items_a_launch(), items - given_.first)});
    finish(items);
  }

 private:
  Backend& backend_;
  Kernel& compiled_;
  const Program& program_;
  Buffer& stops_;
  Given given_{};
  Clock::time_point began_ = Clock::now();
};

}  // namespace spindrift
