// What a new simulation of particles builds on.

#include <rapidcheck.h>
#include <glm/gtc/matrix_transform.hpp>
#include <random>
#include <set>

#include "compute/primitives/neighbour_grid.h"
#include "particles/light.h"
#include "simulations/particles/particle_system.h"
#include "support/backends.h"

namespace spindrift::test {
namespace {

// The least that a simulation can be. Its particles lie along x, and it counts its steps.
class Row final : public ParticleSystem {
 public:
  void configure(Backend& backend, const Settings& /*settings*/) override { lay_out(backend); }
  void lay_out(Backend& backend) {
    arrange(backend, {.count = 1000, .palette = palette_named("prism"), .substeps = 3}, false,
            [](std::int64_t number) {
              return Particle{.position = {1 + 1e-3 * static_cast<double>(number), 0, 0},
                              .velocity = {0, 2, 0},
                              .shade = 0.5};
            });
  }
  int steps = 0;

 private:
  void take_step() override { ++steps; }
};

using ParticleSystems = OnEachBackend;
TEST_ON_EACH_BACKEND(ParticleSystems);

TEST_P(ParticleSystems, AreDrawnWhereTheyWereAtTheTime) {
  Row row;
  row.lay_out(*backend);
  const auto vertices = backend->allocate(1000 * sizeof(ParticleVertex));
  row.step(fixed_step / 2, {Target::Form::vertices, std::array{vertices.get()}});
  EXPECT_EQ(row.steps, 2);
  const glm::vec3 last = read_all<ParticleVertex>(*backend, *vertices).back().position;
  EXPECT_LT(glm::distance(last, {1.999, -2.0 / 360, 0}), 1e-6) << "half of a substep back";
}

TEST_P(ParticleSystems, LightThePixelsThatTheyAreOn) {
  Row row;
  row.lay_out(*backend);
  const Lens lens{
      .to_clip = glm::translate(glm::frustum(-1.0F, 1.0F, -1.0F, 1.0F, 1.0F, 9.0F), {0, 0, -4}),
      .size = {64, 64}};
  const auto light = backend->allocate(Lens::light_bytes(lens.size));
  row.step({}, {Target::Form::light, std::array{light.get()}, lens});
  const auto slots = read_all<std::uint64_t>(*backend, *light);
  for (std::uint32_t pixel = 0; pixel < 64 * 64; ++pixel) {
    const bool lit = slots.at(LIGHT_SLOT(pixel, LIGHT_PLANE(64U * 64U))) != 0;
    const bool on_the_line = pixel / 64 == 31 || pixel / 64 == 32;
    // From column 40 to column 48, give or take the half pixel that smooths edges.
    ASSERT_EQ(lit, on_the_line && pixel % 64 >= 39 && pixel % 64 <= 48) << pixel;
  }
}

using NeighbourGrids = OnEachBackend;
TEST_ON_EACH_BACKEND(NeighbourGrids);

// As kernels/neighbours/cells.h finds them: the numbers in the 27 cells around a position.
std::set<float> around(glm::vec3 position, const CellLayout& grid, std::span<const uint> cells,
                       std::span<const glm::vec4> sorted) {
  const auto side = static_cast<float>(grid.side);
  const glm::uvec3 cell = glm::clamp(
      glm::vec3(glm::dvec3(position) * double{grid.cells_a_unit} + side / 2.0), 0.0F, side - 1);
  std::set<float> numbers;
  for (uint run = 0; run < 9; ++run) {
    const uint first =
        ((cell.y + run / 3) * (grid.side + 2) + cell.z + run % 3) * grid.stride + cell.x;
    for (uint i = cells[first]; i < cells[first + 3]; ++i) numbers.insert(sorted[i].w);
  }
  return numbers;
}

TEST_P(NeighbourGrids, MissNoNeighbourInsideTheCubeOrOutsideIt) {
  EXPECT_TRUE(rc::check([&](std::uint32_t seed) {
    const NeighbourGrid::Shape shape{*rc::gen::inRange(1U, 200U), *rc::gen::inRange(1U, 14U),
                                     *rc::gen::element(0.3, 2.0, 50.0)};
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> any(-0.6 * shape.width, 0.6 * shape.width);
    std::vector<glm::vec4> points;
    points.reserve(shape.particles);
    for (uint i = 0; i < shape.particles; ++i)
      points.emplace_back(glm::dvec3{any(random), any(random), any(random)}, i);
    const auto buffer = backend->allocate(std::span(points).size_bytes());
    write_all(*backend, *buffer, points);

    NeighbourGrid grid(*backend, shape);
    grid.sort(*buffer, *buffer);
    const auto cells = read_all<uint>(*backend, grid.cells());
    const auto sorted = read_all<glm::vec4>(*backend, grid.positions());
    RC_ASSERT(std::ranges::is_permutation(sorted, points));
    RC_ASSERT(static_cast<bool>(read_all<glm::vec4>(*backend, grid.velocities()) == sorted));
    for (const glm::vec3 own : points) {
      const std::set<float> found = around(own, grid.layout(), cells, sorted);
      for (const glm::vec4 other : points)
        RC_ASSERT(glm::distance(own, glm::vec3(other)) > 0.999 * shape.width / shape.side ||
                  found.contains(other.w));
    }
  }));
}

}  // namespace
}  // namespace spindrift::test
