// The kernels of examples/kernels, which are built into the program.
#pragma once

#include "params/user_kernel.h"

namespace spindrift {

struct Example {
  std::string_view file;
  Role role;

  [[nodiscard]] std::string_view name() const { return file.substr(0, file.find('.')); }
  // Such as "example:coral". A scene file that has this as its kernel runs it, as it would a
  // preset.
  [[nodiscard]] std::string path() const;
  [[nodiscard]] std::string_view text() const;
  // Its first line.
  [[nodiscard]] std::string_view description() const;
  // It is read the first time, which takes a tenth of a second.
  [[nodiscard]] std::shared_ptr<const KernelFile> kernel() const;
};

// Of a role's, the first is what its scene shows, and the last is the one to start a new kernel
// from.
std::span<const Example> examples();

const Example& first_example(Role role);
// Null if that is no example's.
const Example* example_at(std::string_view path);

// For a scene that cannot do without a kernel.
UserKernel or_example(UserKernel kernel, Role role);

}  // namespace spindrift
