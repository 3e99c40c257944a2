// Routes water over a square of heights, out of every pit, and solves along the rivers.
#pragma once

#include "compute/backend.h"
#include "declared/erosion/grade.h"

namespace spindrift {

// Each thing takes a number of passes that grows as the logarithm of the longest river. Every
// backend gives the same results.
class Drainage {
 public:
  using Grade = kernels::erosion::GradeArgs;

  static std::vector<KernelId> kernels();
  // Buffers of this many words hold a ground of that side.
  static std::size_t bytes_for(std::uint32_t side) {
    return (std::size_t{side} * side + 2) * sizeof(uint);
  }
  static constexpr std::size_t buffers = 8;

  Drainage(Backend& backend, const Ground& ground);

  // Finds each cell's receiver and its drainage area. It waits for the device.
  void route(const Buffer& heights);
  [[nodiscard]] const Buffer& receivers() const { return *receivers_; }
  // In cells, each counting itself.
  [[nodiscard]] const Buffer& areas() const { return *areas_; }

  // After `route`. Each result is the first of the spare buffers.
  // The surface that water would stand at, if it needed that fall to flow.
  Buffer& flood(const Buffer& heights, const Grade& grade);
  // That surface after one step of cutting.
  Buffer& incise(const Buffer& heights, const Grade& grade);

  // From 0 to 5. The three calls above overwrite them all.
  [[nodiscard]] Buffer& spare(std::size_t index) const { return *spare_.at(index); }

 private:
  template <class Kernel, class Buffers>
  bool leaves_work(const Kernel& kernel, const Buffers& named);
  void spill_basins(const Buffer& heights);
  void sum_areas();
  Buffer& solve(const Buffer& heights, const Grade& grade, bool incises);

  Backend& backend_;
  Ground ground_;
  std::unique_ptr<Buffer> receivers_, areas_, unfinished_;
  std::array<std::unique_ptr<Buffer>, 6> spare_;
  uint stamp_ = 0;
  int passes_ = 0;  // That reach along the longest river.
};

}  // namespace spindrift
