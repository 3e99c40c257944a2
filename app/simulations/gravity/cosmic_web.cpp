#include "simulations/gravity/cosmic_web.h"

#include <algorithm>

#include "simulations/gravity/random.h"
#include "simulations/noise/fractal_noise.h"

namespace spindrift {
namespace {

// The points of a cubic lattice in the unit ball. Random ones would grow clumps of their own.
class BallLattice {
 public:
  // It has at least that many.
  explicit BallLattice(std::int64_t count)
      : reach_(std::cbrt(static_cast<double>(count) * 0.75 / std::numbers::pi)) {
    while (lay_out_rows() < count) reach_ += 0.02;
  }

  // Each is moved by a little, so that the rows make no pattern in the picture.
  [[nodiscard]] glm::dvec3 point(std::int64_t number, Random random) const {
    const Row& row = *(std::ranges::upper_bound(rows_, number, {}, &Row::first) - 1);
    return (row.start + glm::dvec3(number - row.first, 0, 0) + 0.25 * random.direction()) / reach_;
  }

 private:
  struct Row {
    std::int64_t first;
    glm::dvec3 start;
  };

  std::int64_t lay_out_rows() {
    rows_.clear();
    std::int64_t count = 0;
    const int most = static_cast<int>(reach_);
    for (int z = -most; z <= most; ++z) {
      for (int y = -most; y <= most; ++y) {
        const double room = reach_ * reach_ - y * y - z * z;
        if (room < 0) continue;
        const auto half = static_cast<std::int64_t>(std::sqrt(room));
        rows_.push_back({std::exchange(count, count + 2 * half + 1), {-half, y, z}});
      }
    }
    return count;
  }

  double reach_;  // In cells.
  std::vector<Row> rows_;
};

// Of the noise that stands for the potential, scaled so that its divergence is about 1.
std::vector<glm::vec4> gradients_at(std::span<const Body> bodies, const StartParams& params,
                                    Backend& backend) {
  ScratchPool memory(backend);
  Points points{.count = static_cast<std::uint32_t>(bodies.size())};
  for (int axis = 0; axis < 3; ++axis) {
    std::vector<float> along(bodies.size());
    std::ranges::transform(bodies, along.begin(),
                           [&](const Body& body) { return body.position[axis]; });
    points.axes.at(axis) = &memory.at_least("axes", axis, along.size() * sizeof(float));
    write_all(backend, *points.axes.at(axis), along);
  }
  const double frequency = params.web.frequency;
  const Sampling noise = scratch_for(memory, "potential", 0, bodies.size(), true);
  FractalNoise(memory).fill(
      {.frequency = frequency, .octaves = 5, .gain = 0.2, .seed = params.seed}, {}, points, 0,
      noise);
  std::vector gradients = read_all<glm::vec4>(backend, *noise.gradients);
  for (glm::vec4& each : gradients) each /= 6 * frequency * frequency;
  return gradients;
}

}  // namespace

// By Zel'dovich's approximation: each body's shift down the gradient grows as the universe does.
Start cosmic_web(const StartParams& params, Backend& backend) {
  constexpr double radius = 0.25;
  const double age = std::sqrt(2 * radius * radius * radius) / 3;
  const auto on_lattice = each_in_parallel(
      [lattice = BallLattice(params.count), seed = params.seed](std::int64_t number) {
        return Body{lattice.point(number, Random(seed, number))};
      });
  const auto fill = [=, &backend](std::int64_t first, std::span<Body> bodies) {
    on_lattice(first, bodies);
    const std::vector gradients = gradients_at(bodies, params, backend);
    for (std::size_t i = 0; Body& body : bodies) {
      const glm::dvec3 shift = -params.web.contrast * glm::dvec3(gradients[i++]);
      body = {radius * (body.position + shift),
              radius * (body.position + 2.0 * shift) / (1.5 * age),
              1 / static_cast<double>(params.count)};
    }
  };
  return {.count = params.count,
          .fill = fill,
          .components = {{params.count, Family::dark, {0.3, 0.3}}},
          .bulk = {.radius = radius / 2},
          .age = age};
}

}  // namespace spindrift
