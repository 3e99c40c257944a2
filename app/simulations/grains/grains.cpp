#include "simulations/grains/grains.h"

#include <bit>

#include "core/error.h"
#include "core/text.h"
#include "declared/grains/drop.h"
#include "simulations/seed.h"

namespace spindrift {
namespace {

// In radii a step. The limit keeps a stiff pile from blowing up.
constexpr double speed_limit = 4;
constexpr double ball_speed = 0.6;

NeighbourGrid::Shape grid_of(const GrainParams& params) {
  return {.particles = static_cast<uint>(params.count), .side = params.side(), .width = 2};
}

GrainArgs args_of(const GrainParams& params) {
  const double radius = params.radius();
  GrainArgs args{};
  args.grid = grid_of(params).layout();
  const glm::vec4 contact(params.spring, params.damping, params.shear, params.attraction);
  args.contact = {contact[0], contact[1], contact[2], contact[3]};
  args.stir = curl_octave(params.seed, 0, params.frequency, params.stir * radius);
  args.ball.w = static_cast<float>(params.ball.radius > 0 ? params.ball.radius + radius : 0);
  args.diameter = static_cast<float>(2 * radius);
  args.wall = static_cast<float>(1 - radius);
  args.gravity = static_cast<float>(params.gravity * radius);
  args.kept = static_cast<float>(1 - params.drag);
  args.bounce = static_cast<float>(params.bounce);
  args.top_speed = static_cast<float>(speed_limit * radius);
  // A millionth of a radius is the unit of force, which leaves room for a sum of 2048 radii.
  args.to_fixed = static_cast<float>(0x1p20 / radius);
  args.from_fixed = 1 / args.to_fixed;
  return args;
}

glm::dvec3 random_vector(Seeds& seeds) {
  return glm::dvec3{seeds.next_fraction(), seeds.next_fraction(), seeds.next_fraction()} * 2.0 -
         1.0;
}

}  // namespace

ParticleSystem::Start Grains::start_of(const GrainParams& params) {
  std::int64_t across = 1;
  while (across * across * across < params.count) ++across;
  return [across, radius = params.radius(), block = params.start == GrainStart::block,
          seeds = Seeds(params.seed, 1)](std::int64_t i) mutable -> Particle {
    const glm::dvec3 index(i % across, i / across / across, i / across % across);
    // A perfect stack would never topple.
    const glm::dvec3 stacked = (2.0 * index + 1.0 + 0.01 * random_vector(seeds)) * radius - 1.0;
    if (block) return {.position = stacked, .shade = index.y / static_cast<double>(across)};
    const glm::dvec3 position = random_vector(seeds) * (1 - radius);
    return {.position = position, .shade = (position.y + 1) / 2};
  };
}

void Grains::configure(Backend& backend, const GrainParams& params) {
  const auto identity = [](const GrainParams& each) {
    return std::tuple(each.count, each.side(), each.start, each.seed);
  };
  const bool afresh = !grid_ || identity(params) != identity(params_);
  std::optional<NeighbourGrid> grid;
  if (afresh || !is_on(backend)) {
    const std::size_t needed = 4 * params.count * sizeof(glm::vec4) + grid_of(params).bytes();
    if (const std::uint64_t free = backend.free_memory(); needed > free) {
      throw Error("{} grains do not fit in the memory of {}; {} would", short_count(params.count),
                  backend.info().device, short_count(params.count * free / needed));
    }
    grid.emplace(backend, grid_of(params));
  }
  // The speed of a fall through a quarter of the box, or of a stirred grain, is the last colour.
  const double push = std::max({params.gravity, params.stir, 1e-5}) * params.radius();
  arrange(backend,
          {.count = params.count,
           .palette = params.palette,
           .top_speed = params.colour_by == GrainColour::speed ? std::sqrt(push) : 0,
           .substeps = params.steps,
           .step_time = 1,
           .wall = 1 - params.radius()},
          afresh, start_of(params));

  if (grid) grid_ = std::move(grid);
  if (afresh || params_.ball.radius == 0) ball_ = params.ball.position;
  params_ = params;
  args_ = args_of(params);
}

void Grains::take_step() {
  const double steps_a_drop = params_.drop / seconds(fixed_step) * params_.steps;
  if (params_.drop > 0 && static_cast<double>(++steps_since_drop_) >= steps_a_drop) drop_a_ball();

  const glm::dvec3 behind = params_.ball.position - ball_;
  const double longest = ball_speed * params_.radius();
  const glm::dvec3 moved = behind * (longest / std::max(glm::length(behind), longest));
  ball_ += moved;
  args_.ball = triple(ball_, args_.ball.w);
  args_.ball_velocity = triple(moved);
  args_.phase = phase_ += phase_step(params_.evolution / params_.steps);

  grid_->sort(positions(), velocities());
  backend().launch(kernels::grains::collide(), all(), args_,
                   {.positions = grid_->positions(),
                    .velocities = grid_->velocities(),
                    .cells = grid_->cells(),
                    .next_positions = positions(),
                    .next_velocities = velocities()});
}

// The ball is cut from a cube of grains whose side is a power of two.
void Grains::drop_a_ball() {
  const auto count = static_cast<uint>(params_.count);
  const uint side_bits = std::max(std::bit_width(count) - 3, 0) / 3;
  const uint side = 1U << side_bits;
  const double reach = 1 - (side + 1) * params_.radius();
  Seeds seeds(params_.seed, 2 + drops_++);
  const glm::dvec3 centre = random_vector(seeds) * reach;
  const DropArgs args{triple({centre.x, reach, centre.z}, 2 * params_.radius()),
                      seeds.next() % (count - side * side * side + 1), side_bits,
                      static_cast<float>(side) / 2};
  backend().launch(kernels::grains::drop(), all(), args,
                   {.positions = positions(), .velocities = velocities()});
  steps_since_drop_ = 0;
}

}  // namespace spindrift
