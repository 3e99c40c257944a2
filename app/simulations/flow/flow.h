// Particles carried by divergence-free noise and other forces, and drawn as they move.
#pragma once

#include "simulations/flow/flow_field.h"

namespace spindrift {

// It moves in steps of 1/60 s, however the time comes, so that a seed always gives the same flow.
class Flow final : public Simulation {
 public:
  static constexpr std::array outputs{
      Output{.name = "position", .components = 3}, Output{.name = "velocity", .components = 3},
      Output{.name = "age", .range = {0, 1}},
      Output{.name = "flow", .kind = Output::Kind::field, .components = 3}};
  static std::vector<KernelId> kernels(const Settings& settings);

  // A count that does not fit in memory is refused with the one that would.
  void configure(Backend& backend, const FlowParams& flow);
  void configure(Backend& backend, const Settings& settings) override {
    configure(backend, settings.as<FlowParams>());
  }
  void require_room(const Backend& backend, const Settings& settings,
                    Target::Form form) const override;

  void step(SimTime time, const Target& target) override;
  [[nodiscard]] std::int64_t items() const override { return particles_.count(); }

  void coast(const Settings& settings, SimTime time) override;
  [[nodiscard]] VectorField field(const Settings& settings, SimTime ahead) const override;
  void read(std::string_view attribute, std::size_t slab, Buffer& to) override;
  void write(std::string_view attribute, std::size_t slab, Buffer& from) override;

  [[nodiscard]] const Slabs& particles() const { return particles_; }

 private:
  // Counts the vertex buffers that a caller has and will have, if it says so.
  void require_room(const Backend& backend, const FlowParams& flow, bool had_vertices,
                    bool has_vertices) const;
  // One step or none.
  void run(bool stepping, const Target& target);

  FlowField field_;
  Slabs particles_;
  std::unique_ptr<Buffer> palette_;
  std::unique_ptr<Buffer> pushes_;  // A user's forces on one slab; null without a kernel.
  std::optional<ScratchPool> memory_;
  StepClock clock_;
  bool drawn_as_vertices_ = false;
};

}  // namespace spindrift
