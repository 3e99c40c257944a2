// The running scene and backend, and the changeover to those that the user asks for.
#pragma once

#include <optional>

#include "compute/open.h"
#include "scenes/autosave.h"
#include "scenes/scene.h"
#include "scenes/worker.h"

namespace spindrift {

// A backend, or the reason that there is none.
struct OpenedBackend {
  std::shared_ptr<Backend> backend;
  std::string reason;
};

struct Setup {
  Settings settings;
  BackendKind backend;

  bool operator==(const Setup&) const = default;
};

class Lab : Pinned {
 public:
  // `options` apply to the backends that are opened later.
  Lab(gl::Context& context, Settings settings, std::unique_ptr<Backend> backend,
      BackendOptions options);

  // What the user has asked for. Until its kernels are compiled, the old setup runs on.
  [[nodiscard]] const Setup& wanted() const { return wanted_; }
  void request(Settings settings) { wanted_.settings = std::move(settings); }
  void request(BackendKind backend) { wanted_.backend = backend; }
  // From now on the scene is saved before each compile.
  void keep_autosave() { autosave_.emplace(); }
  // Starts the scene from its beginning.
  void restart() { restarting_ = true; }

  // Call before each frame. Takes up whatever is ready, and returns what changed, as
  // "key=value; ...". A request that fails is withdrawn and leaves its reason in `take_refusal`;
  // if nothing is running yet, it throws.
  std::string update(glm::ivec2 size);
  // The same, but waits for the compilers.
  std::string update_now(glm::ivec2 size);
  std::optional<std::string> take_refusal() { return std::exchange(refusal_, std::nullopt); }

  [[nodiscard]] bool preparing() const { return preparation_.valid(); }
  // The rest need this to be true.
  [[nodiscard]] bool is_running() const { return running_.has_value(); }
  [[nodiscard]] const Setup& running() const { return *running_; }
  [[nodiscard]] Scene& scene() const { return *scene_; }
  [[nodiscard]] const Canvas& canvas() const { return *canvas_; }
  [[nodiscard]] Backend& backend() const { return *opened(running_->backend)->backend; }

  [[nodiscard]] const BackendOptions& options() const { return options_; }
  // Opens it in the background, if that has not been started.
  void open(BackendKind kind);
  // Runs a job on the background thread. Changes that need compiling wait for it.
  template <class Job>
  auto post(Job job) {
    return worker_.post(std::move(job));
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
  void change_over(glm::ivec2 size, std::vector<std::string>& events);

  BackendOptions options_;
  std::array<std::shared_future<OpenedBackend>, backend_kinds.size()> backends_;
  Setup wanted_;
  bool restarting_ = false;
  std::optional<Setup> running_;
  std::optional<std::string> refusal_;
  std::optional<Canvas> canvas_;
  std::unique_ptr<Scene> scene_;
  Prepared prepared_;
  std::future<Prepared> preparation_;
  std::optional<Autosave> autosave_;
  Worker worker_;  // Last, so that no job outlives what it uses.
};

}  // namespace spindrift
