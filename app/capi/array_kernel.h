// A user's `apply`, run over a caller's arrays.
#pragma once

#include "capi/exchange.h"
#include "params/user_kernel.h"

namespace spindrift::capi {

class ArrayKernel : NonMovable {
 public:
  // Compiles it.
  ArrayKernel(Backend& backend, std::shared_ptr<const KernelFile> file);

  void set(std::string_view key, std::string_view text) { kernel_.set(key, text); }
  // Throws InputError unless that is how many arrays it takes.
  void require_arrays(std::size_t count) const;
  void apply(std::span<const Source> arrays, Destination results);

 private:
  Backend& backend_;
  UserKernel kernel_;
  Staging staging_;
  ScratchPool memory_{backend_};
};

}  // namespace spindrift::capi
