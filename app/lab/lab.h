// The changeover from what is running to what the user asks for. recovery.cpp has what follows a
// failure.
#pragma once

#include <optional>

#include "core/error.h"
#include "lab/autosave.h"
#include "lab/backend_pool.h"
#include "lab/reduction.h"
#include "lab/running_scene.h"

namespace spindrift {

// Tells the user that a backend is on the copy path, and why.
std::string copy_warning(const BackendInfo& info);

struct Setup {
  Settings settings;
  BackendKind backend;
  Reduction reduction{};

  // What the scene is given.
  [[nodiscard]] Settings reduced() const { return reduction.applied_to(settings); }
  bool operator==(const Setup&) const = default;
};

class Lab : NonMovable {
 public:
  // `options` apply to the backends that are opened later.
  Lab(gl::Context& context, Settings settings, std::unique_ptr<Backend> backend,
      BackendOptions options, Reduction reduction = {});
  ~Lab();

  // What the user has asked for. Until its kernels are compiled, the old setup runs on.
  [[nodiscard]] const Setup& wanted() const { return wanted_; }
  void request(Settings settings) { wanted_.settings = std::move(settings); }
  void request(BackendKind backend) { wanted_.backend = backend; }
  void request(Reduction reduction) { wanted_.reduction = std::move(reduction); }
  // From now on the scene is saved before each compile, on `autosave`, and if an error ends it all.
  void keep_autosave() { autosave_.emplace(); }
  // In the background. The result says whether it was saved.
  std::future<bool> autosave();
  // From now on, when a backend fails, the best of the others takes over.
  void allow_other_backends() { may_switch_ = true; }
  // From now on, when a user's kernel is stopped, the last version that worked runs on, or else
  // none.
  void allow_other_kernels() { may_leave_kernel_ = true; }
  // From now on, slow work such as erosion is shown rough at first. The scene must be at rest.
  void allow_gradual_work() { scene_.set_effort({.finishes = false}); }
  // Starts the scene from its beginning.
  void restart() { ++restarts_asked_; }

  // Call before each frame. Takes up whatever is ready, and returns what changed, as
  // "key=value; ...". A request that fails is withdrawn and leaves its reason in `take_refusal`;
  // if there is nothing to go back to, it throws.
  std::string update(glm::ivec2 size);
  // The same, but waits for the compilers.
  std::string update_now(glm::ivec2 size);
  // Sizes a preset that has just begun to run for the device, and returns what changed.
  std::string fit();
  std::optional<std::string> take_refusal() { return std::exchange(refusal_, std::nullopt); }

  // After each frame, call one of these two. `recover` goes on by the copy path, with the setup
  // that last worked, or on another backend. It waits for the compilers, and returns what changed.
  // If nothing works, it throws.
  void confirm();
  std::string recover(const Error& failure);
  // What has failed, and what the lab fell back on, for the user.
  std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

  [[nodiscard]] bool preparing() const { return preparation_.valid(); }
  [[nodiscard]] bool is_restarting() const { return restarts_done_ != restarts_asked_; }
  // Whether all that was asked for is running.
  [[nodiscard]] bool is_settled() const { return running_ == wanted_ && !is_restarting(); }
  // The rest need this to be true.
  [[nodiscard]] bool is_running() const { return running_.has_value(); }
  [[nodiscard]] const Setup& running() const { return *running_; }
  // The running settings at full size, starting at the place and moment on screen where they can.
  // Keyframes count from the start, so a scene that has some stays as it is.
  [[nodiscard]] Settings running_from_here() const;
  // The same with the keyframes' present values in their place.
  [[nodiscard]] Settings running_now() const;
  [[nodiscard]] const SceneStatus& status() const { return scene_.status(); }
  [[nodiscard]] const Canvas& canvas() const { return scene_.canvas(); }
  // These two also need the scene not to be busy, unless they are called from a job.
  [[nodiscard]] View& scene() const { return scene_.view(); }
  [[nodiscard]] Backend& backend() const { return scene_.backend(); }

  [[nodiscard]] const RunningScene& running_scene() const { return scene_; }
  void send_jobs_to(FrameRunner::Elsewhere elsewhere) { scene_.send_jobs_to(std::move(elsewhere)); }
  // As `RunningScene::run`. Requests may come in meanwhile.
  void run(const RunningScene::Job& job);

  [[nodiscard]] const BackendOptions& options() const { return backends_.options(); }
  // Opens it in the background, if that has not been started.
  void open(BackendKind kind) { backends_.open(kind, worker_); }
  // Runs a job on the background thread. Changes that need compiling wait for it.
  template <class Job>
  auto post(const Job& job) {
    return worker_.post(job);
  }
  // Null until it has been opened.
  [[nodiscard]] const OpenedBackend* opened(BackendKind kind) const {
    return backends_.opened(kind);
  }

 private:
  // A scene made ahead of its use, if one was needed.
  struct Prepared {
    const SimulationType* type = nullptr;
    std::unique_ptr<View> scene;
  };

  [[nodiscard]] bool needs_new_scene() const;
  [[nodiscard]] bool can_change_over() const;
  void prepare();
  void take_preparation();
  void resize(glm::ivec2 size, std::vector<std::string>& events);
  void change_over(std::vector<std::string>& events);
  void follow_transfer(std::vector<std::string>& events);
  // Returns what changed, or nothing if it was refused.
  std::optional<std::string> try_now(const Setup& setup, bool afresh);
  std::string leave_kernel(const KernelStopped& stop);
  std::string leave_backend(std::string why);
  // Makes it unavailable, and returns the one to try next. Throws if there is none.
  BackendKind give_up_on(BackendKind kind, const std::string& why);

  Setup wanted_;
  BackendPool backends_;
  // Counted, since another may be asked for while one is being carried out.
  std::uint64_t restarts_asked_ = 0, restarts_done_ = 0;
  bool may_switch_ = false, may_leave_kernel_ = false;
  std::shared_ptr<const KernelFile> earlier_kernel_;  // The one that ran before the present one.
  std::optional<Setup> running_;
  std::optional<Setup> last_good_;  // Or the first. Empty once the running one has made a frame.
  Transfer transfer_ = Transfer::copy;  // The path that the scene's buffers were made for.
  std::optional<std::string> refusal_;
  std::vector<std::string> warnings_;
  glm::ivec2 asked_size_{0};
  RunningScene scene_;
  std::optional<Settings> here_;  // Where the scene stood when the last job began.
  Prepared prepared_;
  std::future<Prepared> preparation_;
  std::optional<Autosave> autosave_;
  Worker worker_;  // Last, so that no job outlives what it uses.
};

}  // namespace spindrift
