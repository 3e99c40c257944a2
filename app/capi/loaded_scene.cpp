#include "capi/loaded_scene.h"

#include "core/error.h"
#include "simulations/bands.h"
#include "simulations/registry.h"

namespace spindrift::capi {
namespace {

// Written this way round so that NaN fails.
void require_within(const Output& attribute, Source values) {
  const std::span floats(reinterpret_cast<const float*>(values.memory), values.count);
  const double min = attribute.range.min;
  const double max = attribute.range.max;
  const auto stray =
      std::ranges::find_if_not(floats, [&](float value) { return value >= min && value <= max; });
  if (stray == floats.end()) return;
  throw InputError("the {} of particle {} cannot be {}; it takes {} to {}", attribute.name,
                   (stray - floats.begin()) / attribute.components, decimal(*stray), decimal(min),
                   decimal(max));
}

}  // namespace

LoadedScene::LoadedScene(Backend& backend, Interruption& interruption, Settings settings)
    : backend_(backend),
      interruption_(interruption),
      settings_(std::move(settings)),
      type_(type_of(settings_)),
      awaits_kernel_(settings_.kernel().is_missing()),
      memory_(backend),
      simulation_(type_.make()) {}

void LoadedScene::set(std::string_view key, std::string_view text) {
  settings_.set(key, text);
  configured_ = false;
  grid_.reset();
  moments_.reset();
}

void LoadedScene::attach(std::shared_ptr<const KernelFile> file) {
  Settings next = settings_;
  next.attach(std::move(file));
  for (const KernelId id : next.kernel() ? type_.kernels(next) : std::vector<KernelId>()) {
    if (!id.user.text.empty()) backend_.kernel(id);
  }
  settings_ = std::move(next);
  awaits_kernel_ = false;
  configured_ = false;
  grid_.reset();
  moments_.reset();
}

void LoadedScene::require_kernel() const {
  if (!awaits_kernel_) return;
  throw InputError(
      "the scene was saved with {}; give spindrift_scene_use_kernel its path, or NULL to go "
      "without",
      settings_.kernel().missing_name());
}

void LoadedScene::require_particles() const {
  if (type_.has(Output::Kind::attribute)) return;
  throw InputError("a {} scene has {}no particles", type_.schema.scene,
                   type_.has(Output::Kind::grid) ? "noise, and " : "");
}

Region LoadedScene::region_at(SimTime time) const {
  return Moments(settings_).grid(time)->shape().region;
}

Grid& LoadedScene::grid_at(double time) {
  if (settings_.is_keyed()) {
    require_kernel();
    constexpr double latest = 24 * 3600;
    if (std::abs(time) > latest)
      throw InputError("a scene with keyframes runs for up to {} s, not {}", latest, decimal(time));
    if (!moments_) moments_.emplace(settings_);
    return *(grid_ = moments_->grid(sim_time(time)));
  }
  if (!grid_) grid_ = simulation_->grid(settings_, {});
  require_kernel();
  grid_->set_time(time);
  return *grid_;
}

// This bounds the working memory. A GPU pays for each hand-over, so it takes as much as every
// OpenGL driver will bind.
std::size_t LoadedScene::samples_a_round() const { return backend_.info().gpu ? 1 << 25 : 1 << 20; }

void LoadedScene::fill(const Region& region, double time, Destination values) {
  Grid& grid = grid_at(time);
  std::size_t done = 0;
  for_each_band(region, samples_a_round(), 0, [&](const Region& band) {
    const std::size_t bytes = band.size.volume() * sizeof(float);
    Exchange exchange(backend_, staging_);
    Buffer& samples = exchange.output(values.part(done, bytes));
    exchange.run([&] { grid.fill(memory_, band, samples); });
    done += bytes;
  });
}

void LoadedScene::sample(const PointSources& points, double time, Destination values,
                         Destination gradients) {
  Grid& grid = grid_at(time);
  const int dimensions = grid.shape().dimensions;
  const std::size_t total = points.axes[0].count;
  const std::size_t most = std::min<std::size_t>(samples_a_round(), Points::most);
  for (std::size_t first = 0; first < total; first += most) {
    const std::size_t count = std::min(most, total - first);
    Exchange exchange(backend_, staging_);
    Points round{.count = static_cast<std::uint32_t>(count), .origin = points.origin};
    for (int axis = 0; axis < dimensions; ++axis) {
      const Source source = points.axes.at(axis);
      if (source.memory != nullptr)
        round.axes.at(axis) = &exchange.input(source.part(first, count));
    }
    const auto output = [&](Destination all, std::size_t each) {
      return &exchange.output(all.part(first * each, count * each));
    };
    const Sampling results{output(values, sizeof(float)),
                           gradients.bytes > 0 ? output(gradients, sizeof(glm::vec4)) : nullptr};
    exchange.run([&] { grid.sample(memory_, round, results); });
  }
}

std::size_t LoadedScene::particle_count() {
  const bool is_loaded =
      (configured_ && !awaits_kernel_) || !type_.particle_file(settings_).empty();
  return is_loaded ? particles().items() : type_.particle_count(settings_);
}

Simulation& LoadedScene::particles() {
  require_particles();
  require_kernel();
  if (!configured_) playhead_.configure(*simulation_, backend_, settings_);
  configured_ = true;
  return *simulation_;
}

// Pieces wait for the device, so a call that cannot be interrupted goes in one.
void LoadedScene::step(SimTime time) {
  Simulation& simulation = particles();
  if (!interruption_.is_possible()) return playhead_.advance(simulation, backend_, time);
  playhead_.run_until(playhead_.now() + time, simulation, backend_,
                      [this] { interruption_.checkpoint(); });
}

void LoadedScene::read_particles(Destination vertices) {
  Simulation& simulation = particles();
  if (simulation.items() <= slab_size) {
    Exchange exchange(backend_, staging_);
    const std::array slab{&exchange.output(vertices)};
    return exchange.run([&] { simulation.step({}, {Target::Form::vertices, slab}); });
  }

  // A step writes all its slabs at once, and they leave one at a time.
  simulation.require_room(backend_, settings_, Target::Form::vertices);
  constexpr std::size_t slab_bytes = slab_size * sizeof(ParticleVertex);
  std::vector<Buffer*> slabs(slab_counts(simulation.items()).size());
  for (int index = 0; Buffer*& slab : slabs)
    slab = &memory_.at_least("vertices", index++, slab_bytes);
  simulation.step({}, {Target::Form::vertices, slabs});
  for (std::size_t done = 0; Buffer* slab : slabs) {
    const std::size_t bytes = std::min(slab_bytes, vertices.bytes - done);
    Exchange exchange(backend_, staging_);
    Buffer& part = exchange.output(vertices.part(done, bytes));
    exchange.run([&] { backend_.copy(*slab, part, bytes); });
    done += bytes;
  }
}

void LoadedScene::read_attribute(const Output& attribute, Destination values) {
  Simulation& simulation = particles();
  const std::size_t each = attribute.components * sizeof(float);
  for (std::size_t slab = 0; const std::uint32_t count : slab_counts(simulation.items())) {
    Exchange exchange(backend_, staging_);
    Buffer& part = exchange.output(values.part(slab * slab_size * each, count * each));
    const auto read = [&] { exchange.run([&] { simulation.read(attribute.name, slab++, part); }); };
    // The first forces take long. Later, a read may have a step to complete.
    playhead_.now() == SimTime() ? interruption_.between_launches(backend_, read) : read();
  }
}

void LoadedScene::write_attribute(const Output& attribute, Source values) {
  const DeviceAccess* access = backend_.device_access();
  if (access == nullptr || !access->holds(values.memory)) require_within(attribute, values);
  Simulation& simulation = particles();
  const std::size_t each = attribute.components;
  for (std::size_t slab = 0; const std::uint32_t count : slab_counts(simulation.items())) {
    Exchange exchange(backend_, staging_);
    Buffer& part = exchange.input(values.part(slab * slab_size * each, count * each));
    exchange.run([&] { simulation.write(attribute.name, slab++, part); });
  }
}

void LoadedScene::restart() {
  require_particles();
  simulation_ = type_.make();
  playhead_ = {};
  configured_ = false;
}

Image LoadedScene::render(glm::ivec2 size, SimTime time) {
  require_kernel();
  if (!type_.has(Output::Kind::attribute)) return still_.draw(settings_, size, time, nullptr);
  if (time != SimTime())
    throw InputError("particles are drawn as they stand; step them, and give a time of 0");
  particles();
  configured_ = false;  // The view configures it too.
  return still_.draw(playhead_.still_of(settings_), size, playhead_.now(), simulation_);
}

}  // namespace spindrift::capi
