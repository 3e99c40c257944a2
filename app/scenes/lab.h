// The running scene and backend, and the changeover to those that the user asks for.
#pragma once

#include <expected>
#include <optional>

#include "compute/open.h"
#include "core/error.h"
#include "scenes/autosave.h"
#include "scenes/scene.h"
#include "scenes/worker.h"

namespace spindrift {

// A backend, or the reason that there is none.
using OpenedBackend = std::expected<std::shared_ptr<Backend>, std::string>;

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
  // Starts the scene from its beginning.
  void restart() { restarting_ = true; }

  // Call before each frame. Takes up whatever is ready, and returns what changed, as
  // "key=value; ...". A request that fails is withdrawn and leaves its reason in `take_refusal`;
  // if there is nothing to go back to, it throws.
  std::string update(glm::ivec2 size);
  // The same, but waits for the compilers.
  std::string update_now(glm::ivec2 size);
  std::optional<std::string> take_refusal() { return std::exchange(refusal_, std::nullopt); }

  // After each frame, call one of these two. `recover` goes on by the copy path, with the setup
  // that last worked, or on another backend. It waits for the compilers, and returns what changed.
  // If nothing works, it throws.
  void confirm() { last_good_.reset(); }
  std::string recover(const Error& failure);
  // What has failed, and what the lab fell back on, for the user.
  std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

  [[nodiscard]] bool preparing() const { return preparation_.valid(); }
  // Whether all that was asked for is running.
  [[nodiscard]] bool is_settled() const { return running_ == wanted_ && !restarting_; }
  // The rest need this to be true.
  [[nodiscard]] bool is_running() const { return running_.has_value(); }
  [[nodiscard]] const Setup& running() const { return *running_; }
  [[nodiscard]] Scene& scene() const { return *scene_; }
  [[nodiscard]] const Canvas& canvas() const { return *canvas_; }
  // As it was last given to `update`.
  [[nodiscard]] glm::ivec2 size() const { return asked_size_; }
  [[nodiscard]] Backend& backend() const { return *backend_; }

  [[nodiscard]] const BackendOptions& options() const { return options_; }
  // Opens it in the background, if that has not been started.
  void open(BackendKind kind);
  // Runs a job on the background thread. Changes that need compiling wait for it.
  template <class Job>
  auto post(const Job& job) {
    return worker_.post(job);
  }
  // Null until it has been opened.
  [[nodiscard]] const OpenedBackend* opened(BackendKind kind) const;

 private:
  // A scene made ahead of its use, if one was needed.
  struct Prepared {
    const SceneType* type = nullptr;
    std::unique_ptr<Scene> scene;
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
  std::string leave_backend(std::string why);
  // Makes it unavailable, and returns the one to try next. Throws if there is none.
  BackendKind give_up_on(BackendKind kind, const std::string& why);

  BackendOptions options_;
  std::array<std::shared_future<OpenedBackend>, backend_kinds.size()> backends_;
  std::vector<std::shared_ptr<Backend>> failed_;  // Kept, since buffers and timers refer to them.
  Setup wanted_;
  bool restarting_ = false, may_switch_ = false;
  std::optional<Setup> running_;
  std::optional<Setup> last_good_;  // Or the first. Empty once the running one has made a frame.
  Backend* backend_ = nullptr;
  Transfer transfer_ = Transfer::copy;  // The path that the scene's buffers were made for.
  std::optional<std::string> refusal_;
  std::vector<std::string> warnings_;
  glm::ivec2 asked_size_{0};
  std::optional<Canvas> canvas_;
  std::unique_ptr<Scene> scene_;
  Prepared prepared_;
  std::future<Prepared> preparation_;
  std::optional<Autosave> autosave_;
  Worker worker_;  // Last, so that no job outlives what it uses.
};

}  // namespace spindrift
