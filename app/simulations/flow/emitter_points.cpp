#include "simulations/flow/emitter_points.h"

#include <algorithm>
#include <glm/gtc/color_space.hpp>
#include <ranges>

#include "core/embedded.h"
#include "core/error.h"
#include "core/text.h"
#include "simulations/mesh_file.h"
#include "simulations/picture_file.h"
#include "simulations/seed.h"

namespace spindrift {
namespace {

constexpr double wanted_points = 1 << 20;
constexpr std::int64_t most_picture_pixels = 64 << 20;

// A palette has the square root of linear light.
float packed_colour(glm::vec3 srgb) {
  const glm::uvec3 bytes =
      glm::round(glm::sqrt(glm::convertSRGBToLinear(glm::clamp(srgb, 0.0F, 1.0F))) * 255.0F);
  return static_cast<float>(bytes.r | bytes.g << 8 | bytes.b << 16);
}

// Hands out whole points, and carries the fractions over to the next.
class Ration {
 public:
  int take(double share) {
    owed_ += share;
    const auto whole = static_cast<int>(owed_);
    owed_ -= whole;
    return whole;
  }

 private:
  double owed_ = 0.5;
};

class WeightedPicture {
 public:
  WeightedPicture(const PictureFile& file, EmitBy by)
      : size(file.size),
        pixels_(reinterpret_cast<const glm::u16vec4*>(file.levels.get()),
                std::size_t{1} * size.x * size.y) {
    const auto is_clear = [](glm::u16vec4 pixel) { return pixel.a < 0xFFFF; };
    by_alpha_ =
        by == EmitBy::alpha || (by == EmitBy::automatic && std::ranges::any_of(pixels_, is_clear));
  }

  // The mean of a square of pixels: its colour, and in w its weight.
  [[nodiscard]] glm::vec4 block(glm::ivec2 corner, int side) const {
    glm::vec4 sum(0);
    const glm::ivec2 end = glm::min(corner + side, size);
    for (int y = corner.y; y < end.y; ++y) {
      for (int x = corner.x; x < end.x; ++x) {
        const glm::vec4 pixel = glm::vec4(pixels_[std::size_t{1} * y * size.x + x]) / 65535.0F;
        // A dim pixel has few particles and not dim ones, so that together they look like it.
        const float peak = by_alpha_ ? 1 : std::max({pixel.r, pixel.g, pixel.b, 1e-6F});
        sum +=
            glm::vec4(glm::vec3(pixel) / peak, 1) * (pixel.a * (by_alpha_ ? 1 : linear_of(peak)));
      }
    }
    return {glm::vec3(sum) / std::max(sum.w, 1e-20F), sum.w / static_cast<float>(side * side)};
  }

  glm::ivec2 size;

 private:
  static float linear_of(float level) {
    return level > 1e-6F ? level * level * (0.2F * level + 0.8F) : 0;
  }

  std::span<const glm::u16vec4> pixels_;
  bool by_alpha_ = false;
};

EmitterPoints points_of(const WeightedPicture& picture) {
  const auto each_block = [&](int side, const auto& visit) {
    for (glm::ivec2 at(0); at.y < picture.size.y; at.y += side) {
      for (at.x = 0; at.x < picture.size.x; at.x += side) visit(at, picture.block(at, side));
    }
  };
  double weight = 0;
  each_block(1, [&](glm::ivec2 /*at*/, glm::vec4 pixel) { weight += pixel.w; });
  if (weight == 0) return {};
  // Whole numbers of points for a full block keep flat parts free of moiré.
  const int side = static_cast<int>(std::ceil(std::sqrt(weight / (2 * wanted_points))));
  const double each = std::ceil(wanted_points * side * side / weight);
  const float unit = 2.0F / static_cast<float>(std::max(picture.size.x, picture.size.y));
  const float reach = static_cast<float>(side) / 2;

  EmitterPoints found{.points = {},
                      .jitter = {reach * unit, reach * unit, 0},
                      .area = weight * unit * unit,
                      .has_colours = true};
  Ration ration;
  each_block(side, [&](glm::ivec2 at, glm::vec4 block) {
    const int count = ration.take(block.w * each);
    if (count == 0) return;
    const glm::vec2 centre = (glm::vec2(at) + reach - glm::vec2(picture.size) / 2.0F) * unit;
    found.points.insert(found.points.end(), count, {centre.x, -centre.y, 0, packed_colour(block)});
  });
  return found;
}

EmitterPoints points_of(const MeshFile& mesh) {
  const auto triangles = mesh.vertices | std::views::chunk(3);
  const auto area_of = [](const auto& corners) {
    const glm::dvec3 first = corners[0].position;
    return glm::length(glm::cross(glm::dvec3(corners[1].position) - first,
                                  glm::dvec3(corners[2].position) - first)) /
           2;
  };
  double area = 0;
  for (const auto corners : triangles) area += area_of(corners);
  if (!std::isnormal(area)) return {};
  glm::dvec3 low(INFINITY);
  glm::dvec3 high(-INFINITY);
  for (const MeshFile::Vertex& vertex : mesh.vertices) {
    low = glm::min(low, glm::dvec3(vertex.position));
    high = glm::max(high, glm::dvec3(vertex.position));
  }
  const glm::dvec3 extent = high - low;
  const double unit = 2 / std::max({extent.x, extent.y, extent.z});

  EmitterPoints found{
      .points = {},
      .jitter = glm::vec3(static_cast<float>(std::sqrt(area / wanted_points) * unit)),
      .area = area * unit * unit / 4,
      .is_surface = true,
      .has_colours = mesh.has_colours};
  Ration ration;
  for (const auto corners : triangles) {
    for (int left = ration.take(area_of(corners) / area * wanted_points); left > 0; --left) {
      // Roberts's sequence covers a square evenly, and that is folded onto the triangle.
      glm::dvec2 along = glm::fract(glm::dvec2(0.7548776662466927, 0.5698402909980532) *
                                    (static_cast<double>(found.points.size()) + 0.5));
      if (along.x + along.y > 1) along = 1.0 - along;
      const auto mixed = [&](glm::vec3 MeshFile::Vertex::* part) {
        return glm::dmat3(corners[1].*part, corners[2].*part, corners[0].*part) *
               glm::dvec3(along, 1 - along.x - along.y);
      };
      found.points.emplace_back((mixed(&MeshFile::Vertex::position) - (low + high) / 2.0) * unit,
                                packed_colour(mixed(&MeshFile::Vertex::colour)));
    }
  }
  return found;
}

}  // namespace

EmitterPoints EmitterPoints::of(const EmitterParams& emitter) {
  const Path& path = emitter.file;
  EmitterPoints found;
  if (is_mesh_file(path)) {
    found = points_of(read_mesh_file(path));
  } else {
    const PictureFile file =
        path.empty() ? decode_picture(embedded("assets/logo.png"), path, 4, most_picture_pixels)
                     : read_picture_file(path, 4, most_picture_pixels);
    found = points_of(WeightedPicture(file, path.empty() ? EmitBy::alpha : emitter.by));
  }
  if (found.points.empty()) {
    throw InputError(
        "{} has nothing to emit from: {}", printable(path.string()),
        is_mesh_file(path) ? "it has no faces of a finite area" : "it is all clear or black");
  }
  // So that any count of particles shows the whole. std::shuffle differs between libraries.
  Seeds seeds(0, 0);
  for (std::size_t i = found.points.size() - 1; i > 0; --i)
    std::swap(found.points[i], found.points[seeds.next() * (i + 1) >> 32]);
  return found;
}

bool EmitterPoints::are_same(const EmitterParams& one, const EmitterParams& other) {
  return one.has_points() == other.has_points() && one.file == other.file &&
         (one.file.empty() || one.by == other.by);
}

}  // namespace spindrift
