// What a scene must do to run in the lab. It sees a Backend, never a particular one.
#pragma once

#include <vector>

#include "compute/shared_buffer.h"
#include "engine/time.h"
#include "params/settings.h"
#include "render/camera.h"
#include "render/canvas.h"
#include "scenes/reduction.h"

namespace spindrift {

// A scene is made on the background thread, so its constructor may compile programs but must not
// make framebuffers or vertex arrays, which contexts do not share.
class Scene : NonMovable {
 public:
  virtual ~Scene() = default;

  // Called before the first step and whenever an argument changes, with the kernels compiled.
  // Keeps the scene's state. If it throws, the scene runs on as it was.
  virtual void configure(Backend& backend, const Settings& settings, glm::ivec2 size) = 0;

  // The buffers that are mapped during `step` and drawn by `draw`.
  [[nodiscard]] virtual std::span<SharedBuffer* const> shared_buffers() const = 0;
  virtual void step(SimTime time) = 0;
  virtual void draw(const Canvas& canvas) = 0;

  // How many samples or particles a step works on.
  [[nodiscard]] virtual std::int64_t items() const = 0;
};

struct FlowField;
struct NoiseView;
class ParticleSystem;

template <class Kind>
std::unique_ptr<Scene> make_scene() {
  return std::make_unique<Kind>();
}

struct SceneType {
  const Schema& schema;
  std::string_view summary;
  std::string_view showcase;  // The preset that the panel opens it with.
  std::string_view item_name;
  std::string_view mouse_help;
  std::unique_ptr<Scene> (*make)();
  std::vector<KernelId> (*kernels)(const Settings& settings);
  Settings (*navigate)(const Settings& settings, const Gesture& gesture);
  // What may be reduced for a slow device.
  std::span<const SizeKey> sizes;
  double later_cost = 1;  // How many times as long as its first steps the later ones may take.
  // For a scene of noise, what it shows after running for `time`.
  NoiseView (*noise_at)(const Settings& settings, SimTime time) = nullptr;
  // For a scene of particles, its start, without any drawing.
  std::unique_ptr<ParticleSystem> (*simulate)(Backend& backend, const Settings& settings) = nullptr;
  // For a flow, its forces after running for `time`.
  FlowField (*field_at)(const Settings& settings, SimTime time) = nullptr;
};

}  // namespace spindrift
