// A stack of noise as the grid that exports and the library fill.
#pragma once

#include "simulations/noise/layered_noise.h"

namespace spindrift {

class NoiseGrid : public Grid {
 public:
  explicit NoiseGrid(NoiseFrame frame, std::uint32_t slice = 0)
      : frame_(std::move(frame)), shown_(frame_.region), slice_(slice) {}

  [[nodiscard]] Shape shape() const override;
  void set_time(double seconds) override { frame_.set_time(seconds); }
  void refine(glm::i64vec4 origin, std::int64_t samples, std::int64_t in_place_of) override;
  void fill(ScratchPool& memory, const Region& region, Buffer& samples) override;
  void sample(ScratchPool& memory, const Points& points, Sampling results) override;
  [[nodiscard]] std::vector<std::string> warnings(ScratchPool& memory,
                                                  const Region& region) const override;
  [[nodiscard]] std::size_t layer_called(std::string_view name) const override;
  void fill_layer(ScratchPool& memory, std::size_t layer, const Region& region,
                  Buffer& samples) override;

 private:
  NoiseFrame frame_;
  Region shown_;
  std::uint32_t slice_;
};

}  // namespace spindrift
