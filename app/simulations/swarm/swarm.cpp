// The swarm scene: particles whose state and rules are a user's.

#include <algorithm>

#include "compute/copy.h"
#include "compute/primitives/neighbour_grid.h"
#include "declared/user/particle.h"
#include "simulations/looks.h"
#include "simulations/particles/particle_system.h"
#include "simulations/user/examples.h"
#include "simulations/user/user_run.h"

namespace spindrift {
namespace {

struct SwarmParams {
  static constexpr std::string_view scene = "swarm";

  void describe(Binder& binder) {
    static constexpr std::array<std::string_view, 3> drawings{"splats", "points", "spheres"};
    binder.user_kernel(Role::swarm, kernel);
    binder.section("particles", "Particles");
    binder.number({"count", "Count", "How many particles. It is iCount."}, count,
                  {1, slab_size, Scale::logarithmic});
    binder.number({"seed", "Seed", "It is iSeed. Changing it starts the particles again."}, seed,
                  {0, 1 << 24, Scale::unbounded});
    binder.restarts_the_scene(2);
    binder.number({"radius", "Radius", "How near two particles must be to meet. It is iRadius."},
                  radius, {0.001, 1, Scale::logarithmic});
    binder.number({"reach", "Reach",
                   "How far from the centre, along each axis, neighbours are found quickly."},
                  reach, {0.1, 100, Scale::logarithmic});
    binder.number({"steps", "Steps", "How many updates there are in 1/60 s."}, steps, {1, 16});
    palette.describe(binder, "The colours that a particle's shade picks from.");
    binder.choice(
        {"draw", "Draw", "Splats and points glow. Spheres are lit, in a box from -1 to 1."},
        drawing, drawings);
    binder.only_if(drawing == 2);
    binder.number({"size", "Size", "A sphere's radius."}, size, {0.001, 0.1, Scale::logarithmic});
    binder.always();
    look.describe(binder);
  }

  [[nodiscard]] bool meets() const { return kernel.file->require(Role::swarm) == 2; }

  // Cells that are far smaller than the gaps between particles would only be more to clear.
  [[nodiscard]] NeighbourGrid::Shape grid() const {
    const double most = std::min<double>(2 * std::cbrt(count), NeighbourGrid::longest_side);
    const double side = std::max(std::floor(std::min(2 * reach / (1.001 * radius), most)), 1.0);
    return {static_cast<uint>(count), static_cast<uint>(side), std::max(2 * reach, 1.001 * radius)};
  }

  UserKernel kernel{};
  std::int64_t count = 1 << 20, seed = 0;
  double radius = 0.03, reach = 1;
  int steps = 1;
  Palette palette = palette_named("surf");
  int drawing = 0;
  double size = 0.006;
  GlowLook look{.light = {.exposure = -1}, .camera = {.distance = 3.6}};
};

SwarmParams params_of(const Settings& settings) {
  auto params = settings.as<SwarmParams>();
  params.kernel = or_example(params.kernel, Role::swarm);
  return params;
}

// The same particles in a larger or a smaller crowd have as many neighbours.
Settings with_count(Settings settings, std::string_view key, double count) {
  const double spacing = std::cbrt(settings.number(key) / count);
  for (const char* length : {"particles.radius", "particles.size"})
    settings = with_number(settings, length, settings.number(length) * spacing);
  return with_number(std::move(settings), key, count);
}

class Swarm final : public ParticleSystem {
 public:
  void configure(Backend& backend, const Settings& settings) override {
    SwarmParams params = params_of(settings);
    const auto identity = [](const SwarmParams& each) {
      return std::tuple(each.count, each.seed, each.kernel.file->own_words,
                        each.kernel.file->start.digest);
    };
    const bool afresh = !params_.kernel || identity(params) != identity(params_);
    std::optional<NeighbourGrid> grid;
    if (params.meets() && (afresh || !is_on(backend) || !grid_ || params.grid() != params_.grid()))
      grid.emplace(backend, params.grid());

    Words words;
    ParticleStates states;
    if (afresh || !is_on(backend)) {
      const std::size_t bytes =
          std::max<std::size_t>(params.count * params.kernel.file->own_words, 1) * sizeof(uint);
      words = {backend.allocate(bytes), backend.allocate(bytes)};
      afresh ? void(states = first_states(backend, params, words))
             : copy_between(this->backend(), *words_.now, backend, *words.now);
    }
    const bool moves = !is_on(backend);
    arrange(backend, {.count = params.count, .palette = params.palette, .substeps = params.steps},
            afresh, [&](std::int64_t i) {
              return Particle{states.positions[i], states.velocities[i], states.positions[i].w};
            });

    if (moves) memory_.emplace(backend);
    if (words.now) words_ = std::move(words);
    if (grid || !params.meets()) grid_ = std::move(grid);
    if (afresh) {
      steps_ = 0;
      elapsed_ = {};
    }
    params_ = std::move(params);
  }

 private:
  // The rest of each particle, and what a step writes it to.
  struct Words {
    std::unique_ptr<Buffer> now, next;
  };
  struct Records {
    Buffer &positions, &velocities;
    Words& words;
    const NeighbourGrid* grid;
  };

  static void launch(ScratchPool& memory, const SwarmParams& params, const Program& program,
                     glm::vec4 time, const Records& records) {
    const NeighbourGrid* grid = records.grid;
    const CellLayout layout = grid != nullptr ? grid->layout() : CellLayout{};
    const auto id = with_program(kernels::user::particle(), params.kernel, program);
    UserRun run(memory, id, params.kernel, program,
                {.time = time,
                 .swarm = {params.count, params.radius, params.seed, 0},
                 .strides = {layout.stride, layout.stride * (layout.side + 2), 0, 0}});
    const auto count = static_cast<uint>(params.count);
    run.for_each_part(count, [&](Extent part) {
      memory.backend().launch(id, part, {run.given(), layout, count},
                              {.stops = run.stops(),
                               .source0 = grid != nullptr ? &grid->positions() : nullptr,
                               .source1 = grid != nullptr ? &grid->velocities() : nullptr,
                               .words0 = grid != nullptr ? &grid->cells() : nullptr,
                               .words1 = *records.words.now,
                               .positions = records.positions,
                               .velocities = records.velocities,
                               .next_words = *records.words.next});
    });
    std::swap(records.words.now, records.words.next);
  }

  // In buffers of their own, so that a start which is stopped leaves the old particles as they
  // were.
  static ParticleStates first_states(Backend& backend, const SwarmParams& params, Words& words) {
    std::vector<glm::vec4> numbers(params.count);
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = {0, 0, 0, i};
    const auto positions = backend.allocate(std::span(numbers).size_bytes());
    const auto velocities = backend.allocate(positions->bytes());
    backend.clear(*positions);
    write_all(backend, *velocities, numbers);
    ScratchPool memory(backend);
    launch(memory, params, params.kernel.file->start, {},
           {*positions, *velocities, words, nullptr});
    return {read_all<glm::vec4>(backend, *positions), read_all<glm::vec4>(backend, *velocities)};
  }

  void take_step() override {
    if (grid_) grid_->sort(positions(), velocities());
    const SimTime step = fixed_step / params_.steps;
    const TimedStage stage(backend(), "update");
    launch(*memory_, params_, params_.kernel.file->programs.at(Role::swarm),
           {seconds(elapsed_), seconds(step), steps_, 1 / seconds(step)},
           {positions(), velocities(), words_, grid_ ? &*grid_ : nullptr});
    ++steps_;
    elapsed_ += step;
  }

  SwarmParams params_;
  std::optional<ScratchPool> memory_;
  std::optional<NeighbourGrid> grid_;
  Words words_;
  std::int64_t steps_ = 0;
  SimTime elapsed_{};
};

std::vector<KernelId> swarm_kernels(const Settings& settings) {
  const SwarmParams params = params_of(settings);
  const KernelFile& file = *params.kernel.file;
  std::vector<KernelId> ids = params.meets() ? NeighbourGrid::kernels() : std::vector<KernelId>();
  for (const Program* program : {&file.start, &file.programs.at(Role::swarm)})
    ids.push_back(with_program(kernels::user::particle(), params.kernel, *program));
  return ParticleSystem::kernels_with(std::move(ids));
}

}  // namespace

extern SimulationType swarm_type() {
  static constexpr auto sizes =
      std::to_array<SizeKey>({{"particles.count", 8 << 10, 1, 220, with_count}});
  return {.schema = schema_of<SwarmParams>(),
          .summary = "Particles that follow your own rules",
          .outputs = ParticleSystem::outputs,
          .make = make_simulation<Swarm>,
          .kernels = swarm_kernels,
          .sizes = sizes,
          .later_cost = 3,  // Particles that gather have more neighbours.
          .is_users = true};
}

}  // namespace spindrift
