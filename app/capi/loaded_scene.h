// A scene as the library holds it: its settings, and the simulation that they define.
#pragma once

#include "capi/exchange.h"
#include "capi/sampler.h"
#include "capi/still.h"
#include "simulations/playhead.h"
#include "simulations/type.h"

namespace spindrift::capi {

// Scattered points in the caller's memory.
struct PointSources {
  std::array<Source, 4> axes{};  // Those without memory are zero.
  glm::i64vec4 origin{0};
};

// What needs noise or particles throws InputError on a scene of the other kind.
class LoadedScene : NonMovable {
 public:
  LoadedScene(Backend& backend, Interruption& interruption, Settings settings);

  [[nodiscard]] const SimulationType& type() const { return type_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  void set(std::string_view key, std::string_view text);
  // Compiles it first, so that a mistake in it changes nothing. Null detaches.
  void attach(std::shared_ptr<const KernelFile> file);

  [[nodiscard]] Region region_at(SimTime time) const;
  void fill(const Region& region, double time, Destination values);
  // `gradients` may have no bytes.
  void sample(const PointSources& points, double time, Destination values, Destination gradients);
  [[nodiscard]] Sampler sampler(glm::i64vec4 origin, double time) {
    return {grid_at(time), origin};
  }

  // Zero for a scene of noise.
  [[nodiscard]] std::size_t particle_count();
  void step(SimTime time);
  // As ParticleVertex.
  void read_particles(Destination vertices);
  void read_attribute(const Output& attribute, Destination values);
  void write_attribute(const Output& attribute, Source values);
  void restart();

  // On a thread that has an OpenGL context, as is all that destroys it afterwards.
  Image render(glm::ivec2 size, SimTime time);

 private:
  void require_kernel() const;
  void require_particles() const;
  // These two catch up with the settings, so that several changes cost as much as one.
  Grid& grid_at(double time);
  Simulation& particles();
  [[nodiscard]] std::size_t samples_a_round() const;

  Backend& backend_;
  Interruption& interruption_;
  Settings settings_;
  const SimulationType& type_;
  bool awaits_kernel_;
  bool configured_ = false;
  Staging staging_;
  ScratchPool memory_;
  std::shared_ptr<Simulation> simulation_;
  Playhead playhead_;
  // These two are empty until they are next needed.
  std::unique_ptr<Grid> grid_;
  std::optional<Moments> moments_;  // Only with keyframes.
  Still still_{backend_, interruption_};
};

}  // namespace spindrift::capi
