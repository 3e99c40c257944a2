// Fills a backend's buffer with a box of noise samples.
#pragma once

#include <glm/gtc/type_precision.hpp>
#include <vector>

#include "compute/backend.h"
#include "engine/noise_params.h"

namespace spindrift {

// Sample `i` of the box lies at `(origin + i) * frequency + offset`.
struct Region {
  glm::i64vec3 origin{0};
  Extent size;
};

class NoiseGrid {
 public:
  explicit NoiseGrid(Backend& backend) : backend_(backend) {}

  static std::vector<KernelId> kernels(const NoiseParams& noise);

  // Queues the work of writing floats in [-1, 1], x fastest. `drift` is how many cells the
  // animation has moved. The region holds under 2^32 samples, and is at most 65535 deep.
  void fill(const NoiseParams& noise, const Region& region, double drift, Buffer& samples);

 private:
  Backend& backend_;
  std::unique_ptr<Buffer> ticks_;
};

}  // namespace spindrift
