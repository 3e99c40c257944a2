#include "engine/grains.h"

#include <bit>

#include "compute/copy.h"
#include "core/error.h"
#include "core/text.h"
#include "declared/grains/collide.h"
#include "declared/grains/drop.h"
#include "declared/grains/show.h"
#include "engine/particle_args.h"
#include "engine/seed.h"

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

GrainStates GrainStates::at_start(const GrainParams& params) {
  const double radius = params.radius();
  std::int64_t across = 1;
  while (across * across * across < params.count) ++across;

  GrainStates states;
  states.positions.reserve(params.count);
  states.velocities.reserve(params.count);
  Seeds seeds(params.seed, 1);
  for (std::int64_t i = 0; i < params.count; ++i) {
    const glm::dvec3 index(i % across, i / across / across, i / across % across);
    // A perfect stack would never topple.
    const glm::dvec3 stacked = (2.0 * index + 1.0 + 0.01 * random_vector(seeds)) * radius - 1.0;
    const bool block = params.start == GrainStart::block;
    const glm::dvec3 position = block ? stacked : random_vector(seeds) * (1 - radius);
    const double height = block ? index.y / static_cast<double>(across) : (position.y + 1) / 2;
    states.positions.emplace_back(position, height);
    states.velocities.emplace_back(0, 0, 0, i);
  }
  return states;
}

std::vector<KernelId> Grains::kernels() {
  std::vector<KernelId> ids = NeighbourGrid::kernels();
  ids.insert(ids.end(),
             {kernels::grains::collide(), kernels::grains::drop(), kernels::grains::show()});
  return ids;
}

void Grains::configure(Backend& backend, const GrainParams& params) {
  const auto identity = [](const GrainParams& each) {
    return std::tuple(each.count, each.side(), each.start, each.seed);
  };
  const bool afresh = backend_ == nullptr || identity(params) != identity(params_);
  std::unique_ptr<Buffer> palette;
  if (&backend != backend_ || params.palette != params_.palette) {
    palette = palette_buffer(backend, params.palette);
  }

  if (afresh || &backend != backend_) {
    const std::size_t bytes = params.count * sizeof(glm::vec4);
    const std::size_t needed = 4 * bytes + grid_of(params).bytes();
    if (const std::uint64_t free = backend.free_memory(); needed > free) {
      throw Error("{} grains do not fit in the memory of {}; {} would", short_count(params.count),
                  backend.info().device, short_count(params.count * free / needed));
    }
    Buffers next{backend.allocate(bytes), backend.allocate(bytes),
                 NeighbourGrid(backend, grid_of(params))};
    if (afresh) {
      const GrainStates states = GrainStates::at_start(params);
      write_all(backend, *next.positions, states.positions);
      write_all(backend, *next.velocities, states.velocities);
    } else {
      copy_between(*backend_, *buffers_.positions, backend, *next.positions);
      copy_between(*backend_, *buffers_.velocities, backend, *next.velocities);
    }
    buffers_ = std::move(next);
  }
  if (afresh || params_.ball.radius == 0) ball_ = params.ball.position;
  if (palette) palette_ = std::move(palette);
  backend_ = &backend;
  params_ = params;
}

void Grains::advance(SimTime time) {
  GrainArgs args = args_of(params_);
  const double steps_a_drop = params_.drop / seconds(fixed_step) * params_.steps;
  for (std::uint32_t steps = clock_.advance(time * params_.steps); steps > 0; --steps) {
    if (params_.drop > 0 && static_cast<double>(++steps_since_drop_) >= steps_a_drop) drop_a_ball();
    step(args);
  }
}

void Grains::step(GrainArgs& args) {
  const glm::dvec3 behind = params_.ball.position - ball_;
  const double longest = ball_speed * params_.radius();
  const glm::dvec3 moved = behind * (longest / std::max(glm::length(behind), longest));
  ball_ += moved;
  args.ball = triple(ball_, args.ball.w);
  args.ball_velocity = triple(moved);
  args.phase = phase_ += phase_step(params_.evolution / params_.steps);

  auto& [positions, velocities, grid] = buffers_;
  grid->sort(*positions, *velocities);
  backend_->launch(kernels::grains::collide(), {static_cast<uint>(params_.count)}, args,
                   {.positions = grid->positions(),
                    .velocities = grid->velocities(),
                    .cells = grid->cells(),
                    .next_positions = *positions,
                    .next_velocities = *velocities});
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
  backend_->launch(kernels::grains::drop(), {count}, args,
                   {*buffers_.positions, *buffers_.velocities});
  steps_since_drop_ = 0;
}

void Grains::show(Buffer& vertices) const {
  // The speed of a fall through a quarter of the box, or of a stirred grain, is the last colour.
  const double push = std::max({params_.gravity, params_.stir, 1e-5}) * params_.radius();
  const ShowArgs args{static_cast<float>(seconds(clock_.lead()) / seconds(fixed_step)),
                      static_cast<float>(1 / std::sqrt(push)),
                      static_cast<float>(1 - params_.radius()),
                      params_.colour_by == GrainColour::speed ? 1U : 0U};
  backend_->launch(kernels::grains::show(), {static_cast<uint>(params_.count)}, args,
                   {*buffers_.positions, *buffers_.velocities, *palette_, vertices});
}

void Grains::read_positions(const PositionSink& sink) const {
  const auto vertices = backend_->allocate(params_.count * sizeof(ParticleVertex));
  show(*vertices);
  read_positions_of(*backend_, *vertices, sink);
}

GrainStates Grains::read() const {
  const auto positions = read_all<glm::vec4>(*backend_, *buffers_.positions);
  const auto velocities = read_all<glm::vec4>(*backend_, *buffers_.velocities);
  GrainStates states{positions, velocities};
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const auto number = static_cast<std::size_t>(velocities[i].w);
    states.positions.at(number) = positions[i];
    states.velocities.at(number) = velocities[i];
  }
  return states;
}

void Grains::write(const GrainStates& states) {
  write_all(*backend_, *buffers_.positions, states.positions);
  write_all(*backend_, *buffers_.velocities, states.velocities);
}

}  // namespace spindrift
