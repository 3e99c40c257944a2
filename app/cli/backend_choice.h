// The backend that the command line asks for.
#pragma once

#include "cli/options.h"
#include "compute/open.h"
#include "gl/context.h"

namespace spindrift::cli {

class BackendChoice {
 public:
  explicit BackendChoice(const Options& options);

  // Empty for `auto`.
  [[nodiscard]] std::optional<BackendKind> kind() const { return kind_; }
  // --device means the backend that was named, or else those that have devices to choose from.
  [[nodiscard]] BackendOptions options_for(BackendKind kind) const;
  [[nodiscard]] BackendOptions options_without_device() const;

  // Throws if there is no OpenGL; `try_headless` leaves that for the gl backend to report.
  [[nodiscard]] std::unique_ptr<gl::Context> open_headless() const;
  [[nodiscard]] std::unique_ptr<gl::Context> try_headless() const;
  // A backend that was named and cannot run is an error, never a silent switch.
  [[nodiscard]] std::unique_ptr<Backend> open() const;

 private:
  std::optional<BackendKind> kind_;
  BackendOptions options_;
};

}  // namespace spindrift::cli
