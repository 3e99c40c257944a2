// A backend that any thread may use, and that leaves the caller's OpenGL as it found it.
#pragma once

#include <mutex>
#include <optional>

#include "capi/interruption.h"
#include "compute/open.h"
#include "core/error.h"
#include "gl/saved_bindings.h"
#include "gl/worker.h"

namespace spindrift::capi {

// This machine cannot run the backend that was asked for.
class Unavailable : public Error {
 public:
  using Error::Error;
};

// Whether a call makes, writes or frees OpenGL's buffers, whichever backend it runs on. One that
// draws gets a context of the library's own.
enum class TouchesGl { no, yes, draws };

class Device : NonMovable {
 public:
  // `name` is as `spindrift_backend_open` takes it. With `use_gl` it works in the current context.
  Device(std::string_view name, BackendOptions options, bool use_gl);
  ~Device();

  // Only inside `run`.
  [[nodiscard]] Backend& backend() const { return *backend_; }
  [[nodiscard]] Interruption& interruption() { return interruption_; }
  [[nodiscard]] bool uses_callers_gl() const { return callers_context_ != 0; }

  void set_interrupt(int (*should_stop)(void*), void* user) {
    const std::unique_lock lock = take_turn();
    interruption_.set(should_stop, user);
  }

  // Waits its turn, and does the work where the backend can run. Throws what the work throws.
  template <class Work>
  void run(TouchesGl touches_gl, const Work& work) {
    if (kind() != BackendKind::cpu) require_not_forked(kind());
    const std::unique_lock lock = take_turn();
    interruption_.begin_call();
    if (touches_gl == TouchesGl::draws && !gl_thread_) start_drawing();
    if (gl_thread_ && (touches_gl != TouchesGl::no || kind() == BackendKind::gl)) {
      require_not_forked(BackendKind::gl);
      return on_gl_thread([&] {
        backend_->enter_thread();
        work();
      });
    }
    std::optional<gl::SavedBindings> saved;
    if (uses_callers_gl() && (touches_gl == TouchesGl::yes || kind() == BackendKind::gl)) {
      require_callers_context();
      saved.emplace();
    }
    backend_->enter_thread();
    work();
  }

 private:
  class OwnContext;

  std::unique_lock<std::mutex> take_turn() {
    if (interruption_.is_asking_here())
      throw InputError("the backend is busy with the call that is being interrupted");
    return std::unique_lock(mutex_);
  }
  static void require_not_forked(BackendKind kind);
  void open_in_callers_context(std::optional<BackendKind> wanted, const BackendOptions& options);
  void open_in_own_context(std::optional<BackendKind> wanted, const BackendOptions& options);
  void start_gl_thread(int device);
  void start_drawing();
  void on_gl_thread(const std::function<void()>& work);
  void require_callers_context() const;
  [[nodiscard]] BackendKind kind() const { return backend_->info().kind; }

  std::mutex mutex_;
  Interruption interruption_;
  std::intptr_t callers_context_ = 0;
  // A thread has one current context, and the caller's may be taken. So without the caller's
  // context, the gl backend and all drawing live on a thread of their own.
  std::unique_ptr<OwnContext> own_context_;
  std::optional<Worker> gl_thread_;
  std::unique_ptr<Backend> backend_;
};

}  // namespace spindrift::capi
