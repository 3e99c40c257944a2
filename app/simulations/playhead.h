// Takes a scene through its keyframes, in the same way at any frame rate.
#pragma once

#include "simulations/simulation.h"
#include "simulations/stride.h"

namespace spindrift {

// Whatever moves the scene takes the values at the end of each 1/60 s for all of it. What is only
// seen takes those of the very moment.
class Playhead {
 public:
  struct Scene {
    std::function<void(const Settings&)> configure;
    std::function<void(SimTime)> skip;  // Moves it on, without a picture.
  };

  [[nodiscard]] SimTime now() const { return now_; }
  [[nodiscard]] bool is_keyed() const { return keyed_.has_value(); }
  // What to configure a scene with, before a call of `follow`.
  [[nodiscard]] Settings still_of(const Settings& settings) const {
    return settings.at(seconds(now_));
  }
  void follow(const Settings& settings);

  // Returns what is left of `time`, for the step that makes the picture.
  SimTime advance(SimTime time, const Scene& scene);

  // If `end` is too far off to reach promptly, this goes a piece of the way with `skip`, waits for
  // the device, and returns true.
  bool approach(SimTime end, const Simulation& simulation, Backend& backend,
                const std::function<void(SimTime)>& skip);

  // These do all of that for a simulation that has no view.
  void configure(Simulation& simulation, Backend& backend, const Settings& settings);
  void advance(Simulation& simulation, Backend& backend, SimTime time);
  // It calls `between` about 20 times a second, or after each step if those are slower.
  void run_until(SimTime end, Simulation& simulation, Backend& backend,
                 const std::function<void()>& between);

 private:
  void apply(Settings still, const Scene& scene);

  SimTime now_{};
  std::optional<Settings> keyed_, applied_;
  Stride stride_{50};
};

// A scene's grid, field or surface at any time. None of them needs a backend until it is used.
class Moments {
 public:
  explicit Moments(Settings settings) : settings_(std::move(settings)) {}

  std::unique_ptr<Grid> grid(SimTime time) { return output(&Simulation::grid, time); }
  VectorField field(SimTime time) { return output(&Simulation::field, time); }
  Surface surface(SimTime time) { return output(&Simulation::surface, time); }

 private:
  template <class Result>
  Result output(Result (Simulation::*make)(const Settings&, SimTime) const, SimTime time) {
    const SimTime ahead = coast_to(time);
    return (*simulation_.*make)(playhead_.still_of(settings_), ahead);
  }
  // Returns how far that time is from where the simulation stands.
  SimTime coast_to(SimTime time);

  Settings settings_;
  Playhead playhead_;
  std::unique_ptr<Simulation> simulation_;
};

}  // namespace spindrift
