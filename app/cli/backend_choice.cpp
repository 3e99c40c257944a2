#include "cli/backend_choice.h"

#include "core/error.h"
#include "params/typed.h"

namespace spindrift::cli {

BackendChoice::BackendChoice(const Options& options)
    : kind_(choice_or_auto("--backend", options.backend.value_or("auto"), backend_kinds)) {
  constexpr std::array<std::string_view, 2> transfers{"auto", "copy"};
  options_.force_copy = choice("--transfer", options.transfer.value_or("auto"), transfers) == 1;
  if (options.device) options_.device = device_number("--device", *options.device);
  if (options.threads) {
    options_.threads = static_cast<int>(whole_number("--threads", *options.threads, 1, 4096));
  }
}

BackendOptions BackendChoice::options_for(BackendKind kind) const {
  const bool has_devices = kind == BackendKind::cuda || kind == BackendKind::opencl;
  return (kind_ ? kind == *kind_ : has_devices) ? options_ : options_without_device();
}

BackendOptions BackendChoice::options_without_device() const {
  BackendOptions options = options_;
  options.device.reset();
  return options;
}

std::unique_ptr<gl::Context> BackendChoice::open_headless() const {
  return gl::open_headless(options_for(BackendKind::gl).device.value_or(0));
}

std::unique_ptr<gl::Context> BackendChoice::try_headless() const {
  try {
    return open_headless();
  } catch (const InputError&) {
    throw;
  } catch (const Error&) {
    return nullptr;
  }
}

std::unique_ptr<Backend> BackendChoice::open() const {
  if (!kind_) return open_best_backend(options_);
  try {
    return open_backend(*kind_, options_);
  } catch (const InputError&) {
    throw;
  } catch (const Error& error) {
    throw Error("{} is unavailable: {}; `spindrift backends` lists those that run", name_of(*kind_),
                error.what());
  }
}

}  // namespace spindrift::cli
