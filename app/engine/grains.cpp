#include "engine/grains.h"

#include <bit>

#include "compute/copy.h"
#include "core/error.h"
#include "core/text.h"
#include "engine/particle_args.h"
#include "engine/seed.h"
#include "prelude/host.h"

#include "grains/args.h"

namespace spindrift {
namespace {

constexpr KernelId count_kernel{"grains/count.h"};
constexpr KernelId allot_kernel{"grains/allot.h", 0, 64};
constexpr KernelId sort_kernel{"grains/sort.h"};
constexpr KernelId collide_kernel{"grains/collide.h", 0, 128};
constexpr KernelId drop_kernel{"grains/drop.h"};
constexpr KernelId show_kernel{"grains/show.h"};

// In radii a step. The limit keeps a stiff pile from blowing up.
constexpr double speed_limit = 4;
constexpr double ball_speed = 0.6;

Grid grid_of(const GrainParams& params) {
  const uint side = params.side();
  const uint stride = (side + 6) / 4 * 4;
  return {side, stride, (side + 2) * (side + 2) * stride, static_cast<float>(side) / 2};
}

GrainArgs args_of(const GrainParams& params) {
  const double radius = params.radius();
  GrainArgs args{};
  args.grid = grid_of(params);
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
  states.places.reserve(params.count);
  states.motions.reserve(params.count);
  Seeds seeds(params.seed, 1);
  for (std::int64_t i = 0; i < params.count; ++i) {
    const glm::dvec3 index(i % across, i / across / across, i / across % across);
    // A perfect stack would never topple.
    const glm::dvec3 stacked = (2.0 * index + 1.0 + 0.01 * random_vector(seeds)) * radius - 1.0;
    const bool block = params.start == GrainStart::block;
    const glm::dvec3 position = block ? stacked : random_vector(seeds) * (1 - radius);
    const double height = block ? index.y / static_cast<double>(across) : (position.y + 1) / 2;
    states.places.emplace_back(position, height);
    states.motions.emplace_back(0, 0, 0, i);
  }
  return states;
}

std::vector<KernelId> Grains::kernels() {
  return {count_kernel, allot_kernel, sort_kernel, collide_kernel, drop_kernel, show_kernel};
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
    const std::size_t cells = (grid_of(params).counter + 4) * sizeof(uint);
    if (const std::uint64_t free = backend.free_memory(); 6 * bytes + cells > free) {
      throw Error("{} grains do not fit in the memory of {}; {} would", short_count(params.count),
                  backend.info().device, short_count(params.count * free / (6 * bytes + cells)));
    }
    Buffers next{backend.allocate(bytes), backend.allocate(bytes),     backend.allocate(bytes),
                 backend.allocate(bytes), backend.allocate(bytes / 4), backend.allocate(cells)};
    if (afresh) {
      const GrainStates states = GrainStates::at_start(params);
      write_all(backend, *next.places, states.places);
      write_all(backend, *next.motions, states.motions);
    } else {
      copy_between(*backend_, *buffers_.places, backend, *next.places);
      copy_between(*backend_, *buffers_.motions, backend, *next.motions);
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

  const auto launch = [&](KernelId id, uint items, std::initializer_list<Buffer*> buffers) {
    backend_->launch(backend_->kernel(id), {items}, args, buffers);
  };
  const auto& [places, motions, sorted_places, sorted_motions, ranks, cells] = buffers_;
  const auto grains = static_cast<uint>(params_.count);
  backend_->clear(*cells);
  launch(count_kernel, grains, {places.get(), cells.get(), ranks.get()});
  launch(allot_kernel, args.grid.counter / args.grid.stride, {cells.get(), cells.get()});
  launch(sort_kernel, grains,
         {places.get(), motions.get(), cells.get(), ranks.get(), sorted_places.get(),
          sorted_motions.get()});
  launch(collide_kernel, grains,
         {sorted_places.get(), sorted_motions.get(), cells.get(), places.get(), motions.get()});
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
  backend_->launch(backend_->kernel(drop_kernel), {count}, args,
                   {buffers_.places.get(), buffers_.motions.get()});
  steps_since_drop_ = 0;
}

void Grains::show(Buffer& vertices) const {
  // The speed of a fall through a quarter of the box, or of a stirred grain, is the last colour.
  const double push = std::max({params_.gravity, params_.stir, 1e-5}) * params_.radius();
  const ShowArgs args{static_cast<float>(seconds(clock_.lead()) / seconds(fixed_step)),
                      static_cast<float>(1 / std::sqrt(push)),
                      static_cast<float>(1 - params_.radius()),
                      params_.colour_by == GrainColour::speed ? 1U : 0U};
  backend_->launch(backend_->kernel(show_kernel), {static_cast<uint>(params_.count)}, args,
                   {buffers_.places.get(), buffers_.motions.get(), palette_.get(), &vertices});
}

void Grains::read_positions(const PositionSink& sink) const {
  const auto vertices = backend_->allocate(params_.count * sizeof(ParticleVertex));
  show(*vertices);
  read_positions_of(*backend_, *vertices, sink);
}

GrainStates Grains::read() const {
  const auto places = read_all<glm::vec4>(*backend_, *buffers_.places);
  const auto motions = read_all<glm::vec4>(*backend_, *buffers_.motions);
  GrainStates states{places, motions};
  for (std::size_t i = 0; i < places.size(); ++i) {
    const auto number = static_cast<std::size_t>(motions[i].w);
    states.places.at(number) = places[i];
    states.motions.at(number) = motions[i];
  }
  return states;
}

void Grains::write(const GrainStates& states) {
  write_all(*backend_, *buffers_.places, states.places);
  write_all(*backend_, *buffers_.motions, states.motions);
}

}  // namespace spindrift
