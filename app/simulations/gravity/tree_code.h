// Bodies on a device, and the forces between them. docs/gravity.md describes the method.
#pragma once

#include <glm/glm.hpp>

#include "compute/primitives/primitives.h"
#include "simulations/gravity/error_control.h"

struct WalkArgs;

namespace spindrift {

// Lengths and masses should be of the order of 1. The constant of gravity is 1.
class TreeCode {
 public:
  // Up to this many bodies, summing every pair is quicker.
  static constexpr std::uint32_t most_summed = 2048;

  struct Forces {
    double softening = 0;
    double accuracy = 0.01;  // The relative error that 99% of bodies stay under.

    bool operator==(const Forces&) const = default;
  };

  // A record for each body, as kernels/gravity/args.h describes. Finding forces reorders them.
  struct Records {
    std::unique_ptr<Buffer> positions, velocities, accelerations;
  };

  // Its nodes' centres follow the bodies' positions, and each has two records in `shapes`.
  struct Level {
    std::uint32_t first = 0, nodes = 0;
    const Buffer* shapes = nullptr;
  };

  // With the massless ones that fill the last group.
  static std::uint32_t padded(std::int64_t count);
  // A kick or a drift as kernels take it.
  static float limited(double time);
  static std::size_t bytes_for(std::int64_t count);
  static std::vector<KernelId> kernels();

  // Its records start as zeros.
  TreeCode(Backend& backend, std::int64_t count);

  [[nodiscard]] Backend& backend() const { return *backend_; }
  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] const Records& records() const { return records_; }
  // Two words a body, which are free between steps.
  [[nodiscard]] Buffer& spare_words() const { return *keys_; }

  // Or the lowest that there is. It has no nodes if the forces are summed directly.
  [[nodiscard]] Level level_below_root(std::uint32_t depth) const;

  // The bodies and the tree of one that has as many, on any backend.
  void copy_from(const TreeCode& other);
  // Adds `kick` times its acceleration to each velocity, then `drift` times that to its position.
  void move(double kick, double drift);
  // The last accelerations say how small an error must be, so they must be near the new ones.
  void update_forces(const Forces& forces);
  // This needs none.
  void find_forces(const Forces& forces);

  // What 99% of the bodies that were last sampled stayed under, against a direct sum.
  [[nodiscard]] double measured_error() const { return control_.measured(); }

 private:
  void walk_new_tree(const Forces& forces, float least_strength);
  void sort(float least_strength);
  void build();
  // Returns how many groups a batch has.
  std::uint32_t make_room_for_lists(std::uint32_t words);
  void walk(const Forces& forces);
  void find_near_field(WalkArgs args, bool fine);
  ErrorControl::Verdict check(const Forces& forces);
  void sum_directly(const Forces& forces);
  [[nodiscard]] bool has_unfinished_walks();

  Backend* backend_;
  std::uint32_t size_, list_words_ = 0;
  std::unique_ptr<Primitives> primitives_;
  Records records_;
  std::unique_ptr<Buffer> next_positions_, next_velocities_, keys_, order_, survey_, sorted_survey_;
  std::unique_ptr<Buffer> shapes_, strengths_, bounds_, lists_, expansions_, unfinished_;
  std::unique_ptr<Buffer> run_sums_, row_sums_;
  Scratch cluster_lists_;
  ErrorControl control_{Forces().accuracy};
  std::uint32_t checks_ = 0;
};

// Calls `launch(first, extent)` for parts that one launch can take.
template <class Launch>
void for_each_part(std::uint32_t count, const Launch& launch) {
  constexpr std::uint32_t most = 1 << 22;
  for (std::uint32_t first = 0; first < count; first += most)
    launch(first, Extent{std::min(most, count - first)});
}

}  // namespace spindrift
