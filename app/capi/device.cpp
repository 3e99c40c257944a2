#include "capi/device.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "core/system.h"
#include "core/text.h"
#include "params/typed.h"

namespace spindrift::capi {
namespace {

static_assert(max_launch_buffers <= gl::SavedBindings::storage_slots);

std::unique_ptr<Backend> open(std::optional<BackendKind> kind, const BackendOptions& options) {
  return kind ? open_backend(*kind, options) : open_best_backend(options);
}

// It is the best where it runs, and needs no OpenGL to be loaded.
std::unique_ptr<Backend> try_cuda(const BackendOptions& options) try {
  return open_backend(BackendKind::cuda, options);
} catch (const InputError&) {
  throw;
} catch (const Error&) {
  return nullptr;
}

// The process that started a backend's driver, or zero. A fork copies the driver without its
// threads, so in the child any call of it would wait for good.
std::atomic<int>& starter_of(BackendKind kind) {
  static std::array<std::atomic<int>, backend_kinds.size()> processes{};
  return processes.at(std::to_underlying(kind));
}

bool was_started_before_a_fork(BackendKind kind) {
  return kind != BackendKind::cpu && starter_of(kind) != 0 && starter_of(kind) != process_id();
}

// Some drivers' start-up belongs to the whole process.
std::mutex& start_up_mutex() {
  static std::mutex mutex;
  return mutex;
}

}  // namespace

void Device::require_not_forked(BackendKind kind) {
  if (!was_started_before_a_fork(kind)) return;
  throw Unavailable(
      "{} was opened before this process forked, and its driver cannot run in the child; use cpu, "
      "or start a new process",
      name_of(kind));
}

// A headless context that lives and dies on the worker's thread.
class Device::OwnContext final : public gl::Context {
 public:
  void open(int device) { headless_ = gl::open_headless(device); }
  void enter_background() override {}
  void leave_background() override { headless_.reset(); }

 private:
  std::unique_ptr<gl::Context> headless_;
};

Device::Device(std::string_view name, BackendOptions options, bool use_gl) {
  const std::size_t colon = name.find(':');
  std::optional<BackendKind> wanted =
      choice_or_auto("the backend", name.substr(0, colon), backend_kinds);
  if (colon != std::string_view::npos)
    options.device = device_number("the device", name.substr(colon + 1));
  options.force_copy |= !use_gl;
  if (!wanted && std::ranges::any_of(backend_kinds, was_started_before_a_fork))
    wanted = BackendKind::cpu;
  for (const BackendKind each : backend_kinds) {
    if (wanted.value_or(each) != each) continue;
    require_not_forked(each);
    starter_of(each) = process_id();
  }

  const std::scoped_lock lock(start_up_mutex());
  try {
    if (use_gl) {
      open_in_callers_context(wanted, options);
    } else if (wanted.value_or(BackendKind::gl) == BackendKind::gl) {
      if (!wanted) backend_ = try_cuda(options);
      if (!backend_) open_in_own_context(wanted, options);
    } else {
      backend_ = open(wanted, options);
    }
  } catch (const InputError&) {
    throw;
  } catch (const Error& error) {
    throw Unavailable("{} is unavailable: {}", printable(name), error.what());
  }
}

Device::~Device() {
  interruption_.set(nullptr, nullptr);
  if (gl_thread_) on_gl_thread([&] { backend_.reset(); });
}

void Device::open_in_callers_context(std::optional<BackendKind> wanted,
                                     const BackendOptions& options) {
  callers_context_ = gl::current_handles().context;
  if (callers_context_ == 0) {
    throw InputError("SPINDRIFT_USE_GL needs an OpenGL context that is current on this thread");
  }
  gl::load_functions();
  const gl::SavedBindings saved;
  backend_ = open(wanted, options);
}

void Device::open_in_own_context(std::optional<BackendKind> wanted, const BackendOptions& options) {
  try {
    start_gl_thread(wanted ? options.device.value_or(0) : 0);
  } catch (const Error&) {
    if (wanted) throw;  // "auto" can do without OpenGL.
  }
  const auto start = [&] { backend_ = open(wanted, options); };
  gl_thread_ ? on_gl_thread(start) : start();
  if (kind() != BackendKind::gl) gl_thread_.reset();
}

void Device::start_gl_thread(int device) try {
  own_context_ = std::make_unique<OwnContext>();
  gl_thread_.emplace(*own_context_);
  on_gl_thread([&] { own_context_->open(device); });
} catch (...) {
  gl_thread_.reset();
  throw;
}

// It would change much of the state of a caller's context.
void Device::start_drawing() {
  if (uses_callers_gl()) throw InputError("drawing needs a backend without SPINDRIFT_USE_GL");
  require_not_forked(BackendKind::gl);
  starter_of(BackendKind::gl) = process_id();
  const std::scoped_lock lock(start_up_mutex());
  try {
    start_gl_thread(0);
  } catch (const Error& error) {
    throw Unavailable("drawing needs OpenGL: {}", error.what());
  }
}

void Device::on_gl_thread(const std::function<void()>& work) {
  auto done = gl_thread_->post([&] { return work(), true; });
  while (done.wait_for(Interruption::interval) == std::future_status::timeout)
    interruption_.ask_if_due();
  done.get();
}

// In another context the same names would stand for other objects, and those would be overwritten.
void Device::require_callers_context() const {
  if (gl::current_handles().context != callers_context_) {
    throw InputError("the OpenGL context that this backend was opened with must be current");
  }
}

}  // namespace spindrift::capi
