// An output that is a value at every point: what exports, the library and the views fill.
#pragma once

#include <glm/gtc/type_precision.hpp>

#include "compute/backend.h"

namespace spindrift {

// A box of samples. In noise, sample `i` lies at `(origin + i) * frequency + offset`.
struct Region {
  static constexpr std::int64_t farthest = 1'000'000'000'000'000;  // For an origin.
  static constexpr std::uint32_t longest_side = 1 << 17;           // Of an export or a fill.

  glm::i64vec4 origin{0};
  Extent size;
};

// Scattered positions.
struct Points {
  // One row of groups of 64. The rows of a grid are often short, so the noise has small groups.
  static constexpr std::uint32_t most = max_groups * 64;

  std::uint32_t count = 0;
  std::array<Buffer*, 4>
      axes{};  // Floats, in samples from `origin`. The last may be null for zero.
  glm::i64vec4 origin{0};
};

// Where results go: a float a sample, and if wanted four more, its change for each sample along
// x, y, z and w.
struct Sampling {
  Buffer* values = nullptr;
  Buffer* gradients = nullptr;
};

// It belongs to no backend, and owns no memory on one.
class Grid : NonMovable {
 public:
  struct Shape {
    Region region;            // What the scene shows.
    int dimensions = 2;       // How many axes of a point matter.
    double height = 1;        // How many sample spacings high a value of 1 stands.
    std::uint32_t slice = 0;  // Of a volume, the one that stands for it in a flat picture.
    bool has_gradients = true;
  };

  virtual ~Grid() = default;

  [[nodiscard]] virtual Shape shape() const = 0;
  // Seconds after the start of the scene's animation.
  virtual void set_time(double seconds) = 0;
  // The same ground and moment with `samples` in place of every `in_place_of`, and with sample zero
  // where `origin` was.
  virtual void refine(glm::i64vec4 origin, std::int64_t samples, std::int64_t in_place_of) = 0;

  // Floats, x fastest. The region holds under 2^32 samples, and is at most 65535 high and deep.
  virtual void fill(ScratchPool& memory, const Region& region, Buffer& samples) = 0;
  // Neither touches the buffers beyond its own results.
  virtual void sample(ScratchPool& memory, const Points& points, Sampling results) = 0;
  // What a user who exports that region should know. It may wait for the device.
  [[nodiscard]] virtual std::vector<std::string> warnings(Backend& backend,
                                                          const Region& region) const = 0;
};

// Writes 4 bytes a normal, as kernels/noise/normals.h lays them out. Heights on the grid's edge
// have no normal, so the output is two smaller each way.
void find_normals(Backend& backend, const Buffer& heights, Extent size, double height,
                  Buffer& normals);

}  // namespace spindrift
