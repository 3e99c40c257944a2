#include "simulations/playhead.h"

#include "core/clock.h"
#include "simulations/registry.h"

namespace spindrift {
namespace {

// The end of the 1/60 s that starts at or before this time.
SimTime end_of_step(SimTime time) { return (time / fixed_step + 1) * fixed_step; }

// `moving`, but with the camera and the light of `seen`.
Settings with_look_of(const Settings& seen, Settings moving) {
  for (const Section& section : seen.schema().sections) {
    if (section.key != "camera" && section.key != "light") continue;
    for (std::size_t i = section.first; i < section.end; ++i) {
      if (seen.schema().parameters[i].name() != "spin") moving.set(i, seen[i]);
    }
  }
  return moving;
}

}  // namespace

void Playhead::follow(const Settings& settings) {
  keyed_ = settings.is_keyed() ? std::optional(settings) : std::nullopt;
  applied_.reset();
  stride_.forget();
}

void Playhead::apply(Settings still, const Scene& scene) {
  if (still == applied_) return;
  scene.configure(still);
  applied_ = std::move(still);
}

SimTime Playhead::advance(SimTime time, const Scene& scene) {
  const SimTime end = now_ + time;
  if (!keyed_ || time == SimTime()) {
    now_ = end;
    return time;
  }
  const SimulationType& type = type_of(*keyed_);
  // To a shader, each step is a frame, however short.
  while (now_ < end && !type.has(Output::Kind::picture)) {
    const SimTime next = end_of_step(now_);
    const SimTime part = std::min(next, end) - now_;
    Settings moving = keyed_->at(seconds(next));
    // Particles are moved and drawn in one pass.
    if (next >= end && type.has(Output::Kind::attribute)) {
      apply(next == end ? std::move(moving)
                        : with_look_of(keyed_->at(seconds(end)), std::move(moving)),
            scene);
      now_ = end;
      return part;
    }
    apply(std::move(moving), scene);
    now_ += part;
    if (next == end) return part;
    scene.skip(part);
  }
  apply(keyed_->at(seconds(end)), scene);
  return end - std::exchange(now_, end);
}

bool Playhead::approach(SimTime end, const Simulation& simulation, Backend& backend,
                        const std::function<void(SimTime)>& skip) {
  const Stride::Piece piece = stride_.next(end - now_, simulation.substep());
  if (now_ + piece.time == end) return false;
  const Clock::time_point start = Clock::now();
  skip(piece.time);
  backend.finish();
  stride_.learn(piece, milliseconds(Clock::now() - start));
  return true;
}

void Playhead::configure(Simulation& simulation, Backend& backend, const Settings& settings) {
  simulation.configure(backend, still_of(settings));
  follow(settings);
}

void Playhead::advance(Simulation& simulation, Backend& backend, SimTime time) {
  simulation.advance(
      advance(time, {[&](const Settings& still) { simulation.configure(backend, still); },
                     [&](SimTime part) { simulation.advance(part); }}));
}

void Playhead::run_until(SimTime end, Simulation& simulation, Backend& backend,
                         const std::function<void()>& between) {
  const auto skip = [&](SimTime time) { advance(simulation, backend, time); };
  while (approach(end, simulation, backend, skip)) between();
  skip(end - now_);
}

SimTime Moments::coast_to(SimTime time) {
  if (!simulation_ || time < playhead_.now()) {
    simulation_ = type_of(settings_).make();
    playhead_ = {};
    playhead_.follow(settings_);
  }
  if (!settings_.is_keyed() || time <= SimTime()) return time;
  // Past the last key nothing changes any more.
  const Animation& animation = settings_.animation();
  const SimTime end =
      animation.loop > 0 ? time : std::min(time, end_of_step(sim_time(animation.length())));
  Settings present = playhead_.still_of(settings_);
  simulation_->coast(present, {});
  const Playhead::Scene scene{[&](const Settings& still) { present = still; },
                              [&](SimTime part) { simulation_->coast(present, part); }};
  playhead_.follow(settings_);
  scene.skip(playhead_.advance(end - playhead_.now(), scene));
  return time - end;
}

}  // namespace spindrift
