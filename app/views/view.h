// A simulation and the means to draw it. It sees a Backend, never a particular one.
#pragma once

#include "compute/shared_buffer.h"
#include "simulations/playhead.h"
#include "simulations/type.h"
#include "views/camera.h"
#include "views/canvas.h"
#include "views/plate.h"
#include "views/probe.h"

namespace spindrift {

// A view may be made on one thread and used on others, whose contexts share their objects. So it
// must keep no framebuffer or vertex array, which contexts do not share.
class View : NonMovable {
 public:
  virtual ~View() = default;

  // Called before the first step and whenever an argument changes, with the kernels compiled.
  // Keeps the simulation's state. If it throws, the scene runs on as it was.
  void load(Backend& backend, const Settings& settings, glm::ivec2 size);
  // A frame calls `cue`, maps the shared buffers, calls `play`, unmaps them, and draws.
  void cue(SimTime time);
  void play();
  // All of that but the drawing.
  void play_for(SimTime time);
  // If particles are far from that time, this takes them a piece of the way, and returns true.
  bool approach(SimTime time);
  // How long it has played.
  [[nodiscard]] SimTime time() const { return playhead_.now(); }
  void set_take(const Take& take) { take_ = take; }

  // The buffers that are mapped during `play` and drawn by `draw`.
  // There are none while a step would change nothing.
  [[nodiscard]] std::span<SharedBuffer* const> shared_buffers() const {
    return std::span(outputs_.shared).first(is_settled() ? 0 : outputs_.shared.size());
  }
  // The part of `play` that computes.
  virtual void step(SimTime time) = 0;
  virtual void draw(const Canvas& canvas) = 0;

  [[nodiscard]] virtual Simulation& simulation() = 0;
  // A view of particles then draws this one, of its own type, in place of its own. Whoever steps
  // it tells the view with `pass`.
  virtual void adopt(const std::shared_ptr<Simulation>& /*simulation*/) {}
  // Moves its own clocks on, such as a camera's.
  virtual void pass(SimTime /*time*/) {}
  // Of a camera that orbits, whose picture has gizmos.
  [[nodiscard]] virtual std::optional<Viewpoint> viewpoint() const { return std::nullopt; }
  // Null unless it draws a grid.
  [[nodiscard]] virtual Probe* probe() { return nullptr; }

 protected:
  // For `load`, with the values of one moment.
  virtual void configure(Backend& backend, const Settings& settings, glm::ivec2 size) = 0;
  [[nodiscard]] bool is_keyed() const { return playhead_.is_keyed(); }
  [[nodiscard]] virtual bool is_settled() const { return false; }

  // What a step writes and a picture is drawn from.
  struct Outputs {
    std::vector<std::shared_ptr<SharedBuffer>> owned;
    std::vector<SharedBuffer*> shared;
    std::vector<Buffer*> written;
  };
  // Buffers of these sizes. One that keeps its size stays registered.
  [[nodiscard]] Outputs outputs_for(Backend& backend, std::span<const std::size_t> sizes) const;

  Outputs outputs_;
  Take take_;

 private:
  SimTime follow_keys(SimTime time);
  void skip(SimTime time);

  Playhead playhead_;
  Backend* loaded_on_ = nullptr;
  glm::ivec2 loaded_size_{0};
  bool has_particles_ = false;
  SimTime cued_{};
};

struct ViewType {
  std::string_view mouse_help;
  std::unique_ptr<View> (*make)(const SimulationType& type);
  Settings (*navigate)(const Settings& settings, const Gesture& gesture);
  bool follows_button = false;  // Whether a press or a release alone is a gesture.
};

// Each is defined in a file of its name.
ViewType glow_view();
ViewType spheres_view();
ViewType field_view();
ViewType terrain_view();
ViewType clouds_view();
ViewType solid_view();
ViewType picture_view();
ViewType results_view();

const ViewType& view_of(const SimulationType& type);
std::unique_ptr<View> make_view(const Settings& settings);

// For a view that makes its own simulation.
template <class Kind>
std::unique_ptr<View> make_alone(const SimulationType& /*type*/) {
  return std::make_unique<Kind>();
}

}  // namespace spindrift
