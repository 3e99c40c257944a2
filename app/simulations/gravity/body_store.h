// A system's bodies on a device, and how they map to the user's units.
#pragma once

#include "simulations/gravity/bodies.h"
#include "simulations/gravity/tree_code.h"

namespace spindrift {

class BodyStore {
 public:
  struct Totals {
    double mass = 0, kinetic = 0, potential = 0;
    glm::dvec3 momentum{0};  // In the frame that moves with the system.
  };

  static std::vector<KernelId> kernels();

  // Both throw if the device has no room.
  BodyStore(Backend& backend, const Start& start);
  BodyStore(Backend& backend, const BodyStore& other);

  [[nodiscard]] Backend& backend() const { return code_.backend(); }
  [[nodiscard]] const TreeCode& code() const { return code_; }
  [[nodiscard]] const Units& units() const { return state_.units; }
  [[nodiscard]] std::int64_t count() const { return state_.count; }
  [[nodiscard]] double mass() const { return state_.whole.mass; }
  // How far the centre of mass has moved by that time, from where the bodies began.
  [[nodiscard]] glm::dvec3 travel(double time) const { return state_.whole.velocity * time; }
  // Since they began.
  [[nodiscard]] double time() const { return state_.time; }

  // `softening` is in the user's units. The forces are found again when they are next needed.
  void set_physics(double constant, double softening, double accuracy);
  void require_forces();
  // A kick, a drift and a kick.
  void step(double time);

  // For "position", "velocity", "mass" and "acceleration".
  [[nodiscard]] Storage storage_of(std::string_view attribute) const;
  // Packs a slab's, in the order of their numbers, as `storage` makes them.
  void read(std::string_view attribute, std::size_t slab, const Storage& storage, Buffer& to);
  [[nodiscard]] std::vector<Body> read_bodies();
  // Where each body lies among the records, by its number. It lasts until the next step.
  const Buffer& places();

  [[nodiscard]] Totals totals();

 private:
  [[nodiscard]] Totals sum_totals();
  [[nodiscard]] double acceleration_unit() const;

  struct State {
    std::int64_t count = 0;
    Units units;
    Body whole;  // Its mass, and the velocity of its centre.
    double constant = 1;
    TreeCode::Forces forces;
    bool has_forces = false;
    // A step's last kick is given along with the next one's first.
    double kick_to_come = 0;
    double time = 0;
  };

  TreeCode code_;
  State state_;
};

}  // namespace spindrift
