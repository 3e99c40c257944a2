// An output that is a value at every point: what exports, the library and the views fill.
#pragma once

#include <functional>
#include <glm/gtc/type_precision.hpp>

#include "compute/backend.h"

namespace spindrift {

// A box of samples. In noise, sample `i` lies at `(origin + i) * frequency + offset`.
struct Region {
  static constexpr std::int64_t farthest = 1'000'000'000'000'000;  // For an origin.
  static constexpr std::uint32_t longest_side = 1 << 17;           // Of an export or a fill.

  glm::i64vec4 origin{0};
  Extent size;

  // With so many more samples on each side, along x and y.
  [[nodiscard]] Region with_apron(std::uint32_t apron) const {
    return {origin - glm::i64vec4(apron, apron, 0, 0),
            {size.x + 2 * apron, size.y + 2 * apron, size.z}};
  }
  bool operator==(const Region&) const = default;
};

// How many sample spacings a row of so many samples covers. An odd one reaches the far edge itself,
// as engines' heightmaps do.
inline std::uint32_t spacings_in(std::uint32_t samples) {
  return std::max(samples - samples % 2, 1U);
}

// Where a scene's own grid lies, in samples, before it has flown anywhere.
struct SceneExtent {
  glm::dvec3 centre{2048, 2048, 0};
  double width = 4096;

  static SceneExtent of(Extent size) {
    return {glm::dvec3(size.x / 2, size.y / 2, size.z / 2), 1.0 * spacings_in(size.x)};
  }
  bool operator==(const SceneExtent&) const = default;
};

// A map has four bytes a sample. A normal is as kernels/noise/normals.h lays it out, a splat and a
// colour are RGBA, and the rest are floats from -1 to 1. Only a terrain has those from `flow` on.
enum class MapKind { height, normal, slope, flow, sediment, water, splat, colour };
inline constexpr std::array<std::string_view, 8> map_names{"height",   "normal", "slope", "flow",
                                                           "sediment", "water",  "splat", "colour"};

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
    bool has_levels = false;  // Whether the scene has chosen which values become -1 and 1.
    SceneExtent scene{};
    bool is_terrain = false;
    double water = -1;  // The value that a terrain's sea stands at.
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
  [[nodiscard]] virtual std::vector<std::string> warnings(ScratchPool& memory,
                                                          const Region& region) const = 0;

  // Throws InputError if it has no such map there.
  virtual void require(MapKind map, const Region& region) const;
  // Does the slow work that the first fill of that map would do, and says what share is done as it
  // goes. The result stays in `memory`.
  virtual void prepare(ScratchPool& memory, MapKind map, const std::function<void(double)>& report);
  // Of a region that is one slice deep.
  virtual void fill_map(ScratchPool& memory, MapKind map, const Region& region, Buffer& samples);

  // Finds a layer by its name or its number, from 1. Throws InputError.
  [[nodiscard]] virtual std::size_t layer_called(std::string_view name) const = 0;
  virtual void fill_layer(ScratchPool& memory, std::size_t layer, const Region& region,
                          Buffer& samples) = 0;

 protected:
  // In working memory. The apron may reach where `fill` refuses to go.
  virtual Buffer& heights_with_apron(ScratchPool& memory, const Region& region,
                                     std::uint32_t apron);
};

}  // namespace spindrift
