// The base of a simulation of up to one slab of particles. It keeps their state, moves it between
// backends, keeps time, draws them and gives out their attributes. What is left is the step.
#pragma once

#include "simulations/particles/particle_args.h"
#include "simulations/type.h"

namespace spindrift {

// In any order, so long as it is the same in both.
struct ParticleStates {
  std::vector<glm::vec4> positions;   // w is a shade from 0 to 1, which picks the colour.
  std::vector<glm::vec4> velocities;  // w is the particle's number, which a kernel must keep.
};

class ParticleSystem : public Simulation {
 public:
  static constexpr std::array outputs{Output{.name = "position", .components = 3},
                                      Output{.name = "velocity", .components = 3},
                                      Output{.name = "shade", .range = {0, 1}}};
  // A simulation's own kernels, and those that draw it.
  static std::vector<KernelId> kernels_with(std::vector<KernelId> own);

  void step(SimTime time, const Target& target) final;
  [[nodiscard]] int substeps() const final { return setup_.substeps; }
  [[nodiscard]] std::int64_t items() const final { return setup_.count; }
  void read(std::string_view attribute, std::size_t slab, Buffer& to) final;
  void write(std::string_view attribute, std::size_t slab, Buffer& from) final;

  // In the order of their numbers.
  [[nodiscard]] ParticleStates states() const;
  void set_states(const ParticleStates& states);

 protected:
  struct Setup {
    std::int64_t count = 0;
    Palette palette{};
    double top_speed = 0;  // Above zero, colours go by speed, and this one has the last.
    int substeps = 1;      // How many steps are taken in 1/60 s.
    // How long a step is in the velocities' own time, which by default is in seconds.
    double step_time = seconds(fixed_step) / substeps;
    double wall = 1e30;  // Half the width of a box that the particles bounce in.
  };
  struct Particle {
    glm::dvec3 position{0}, velocity{0};
    double shade = 0;
  };
  // It is called for each number in turn.
  using Start = std::function<Particle(std::int64_t number)>;

  // For `configure`. The particles begin from `start` the first time, if their count changes, or if
  // `afresh` says so. If it throws, nothing has changed.
  void arrange(Backend& backend, const Setup& setup, bool afresh, const Start& start);
  // Launches the kernels of one step.
  virtual void take_step() = 0;

  [[nodiscard]] bool is_on(const Backend& backend) const { return &backend == backend_; }
  [[nodiscard]] Backend& backend() const { return *backend_; }
  [[nodiscard]] Extent all() const { return {static_cast<std::uint32_t>(setup_.count)}; }
  // A float4 for each particle, as in ParticleStates.
  [[nodiscard]] Buffer& positions() const { return *positions_; }
  [[nodiscard]] Buffer& velocities() const { return *velocities_; }

 private:
  [[nodiscard]] Column column_of(std::string_view attribute) const;
  [[nodiscard]] double to_seconds() const {
    return setup_.step_time / (seconds(fixed_step) / setup_.substeps);
  }
  void show(const Target& target) const;

  Backend* backend_ = nullptr;
  Setup setup_;
  std::unique_ptr<Buffer> positions_, velocities_, palette_;
  StepClock clock_;
};

}  // namespace spindrift
