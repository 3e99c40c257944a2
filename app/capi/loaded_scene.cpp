#include "capi/loaded_scene.h"

#include "core/error.h"
#include "engine/bands.h"
#include "engine/flow.h"
#include "engine/grains.h"
#include "engine/user_kernels.h"
#include "scenes/catalog.h"

namespace spindrift::capi {

LoadedScene::LoadedScene(Backend& backend, Settings settings)
    : backend_(backend),
      settings_(std::move(settings)),
      type_(type_of(settings_)),
      awaits_kernel_(settings_.kernel().is_missing()),
      noise_(backend) {}

void LoadedScene::set(std::string_view key, std::string_view text) {
  settings_.set(key, text);
  changed_ = true;
}

void LoadedScene::attach(std::shared_ptr<const KernelFile> file) {
  Settings next = settings_;
  next.attach(std::move(file));
  if (next.kernel()) backend_.kernel(user_kernel_id(next.kernel(), *next.schema().kernel_role));
  settings_ = std::move(next);
  awaits_kernel_ = false;
  changed_ = true;
}

void LoadedScene::require_kernel() const {
  if (!awaits_kernel_) return;
  throw InputError(
      "the scene was saved with {}; give spindrift_scene_use_kernel its path, or NULL to go "
      "without",
      settings_.kernel().missing_name());
}

void LoadedScene::require_noise() const {
  if (type_.noise_at != nullptr) return;
  throw InputError("a {} scene has particles, and no noise to fill or sample", type_.schema.scene);
}

void LoadedScene::require_particles() const {
  if (type_.simulate != nullptr) return;
  throw InputError("a {} scene has noise, and no particles", type_.schema.scene);
}

Region LoadedScene::region_at(SimTime time) const {
  require_noise();
  return type_.noise_at(settings_, time).region;
}

NoiseView& LoadedScene::view_at(double time) {
  require_noise();
  require_kernel();
  if (changed_) view_.stack = settings_.as<NoiseStack>();
  changed_ = false;
  view_.set_time(time);
  return view_;
}

// This bounds the working memory. A GPU pays for each hand-over, so it takes as much as every
// OpenGL driver will bind.
std::size_t LoadedScene::samples_a_round() const { return backend_.info().gpu ? 1 << 25 : 1 << 20; }

void LoadedScene::fill(const Region& region, double time, Destination values) {
  NoiseView& view = view_at(time);
  std::size_t done = 0;
  for_each_band(region, samples_a_round(), 0, [&](const Region& band) {
    const std::size_t bytes = band.size.volume() * sizeof(float);
    view.region = band;
    Exchange exchange(backend_, staging_);
    Buffer& samples = exchange.output(values.part(done, bytes));
    exchange.run([&] { noise_.fill(view, samples); });
    done += bytes;
  });
}

void LoadedScene::sample(const PointSources& points, double time, Destination values,
                         Destination gradients) {
  const NoiseView& view = view_at(time);
  const std::size_t total = points.axes[0].count;
  const std::size_t most = std::min<std::size_t>(samples_a_round(), NoiseGrid::most_points);
  for (std::size_t first = 0; first < total; first += most) {
    const std::size_t count = std::min(most, total - first);
    Exchange exchange(backend_, staging_);
    Points round{.count = static_cast<std::uint32_t>(count), .origin = points.origin};
    for (int axis = 0; axis < (view.stack.kernel ? 4 : view.stack.space.dimensions); ++axis) {
      const Source source = points.axes.at(axis);
      if (source.memory != nullptr)
        round.axes.at(axis) = &exchange.input(source.part(first, count));
    }
    const auto output = [&](Destination all, std::size_t each) {
      return &exchange.output(all.part(first * each, count * each));
    };
    const Sampling results{output(values, sizeof(float)),
                           gradients.bytes > 0 ? output(gradients, sizeof(glm::vec4)) : nullptr};
    exchange.run([&] { noise_.sample(view, round, results); });
  }
}

std::size_t LoadedScene::particle_count() const {
  if (type_.simulate == nullptr) return 0;
  if (!changed_) return particles_->count();
  return static_cast<std::size_t>(settings_[type_.schema.index_of("particles.count")][0]);
}

ParticleSystem& LoadedScene::particles() {
  require_particles();
  require_kernel();
  if (!changed_) return *particles_;
  if (type_.field_at != nullptr) {
    if (!particles_) particles_ = std::make_unique<Flow>();
    auto& flow = static_cast<Flow&>(*particles_);
    auto params = settings_.as<FlowParams>();
    params.drawing = Drawing::points;  // Which writes the vertices.
    flow.require_room(backend_, params, Flow::Needs::state_and_vertices);
    flow.configure(backend_, params);
  } else {
    if (!particles_) particles_ = std::make_unique<Grains>();
    static_cast<Grains&>(*particles_).configure(backend_, settings_.as<GrainParams>());
  }
  changed_ = false;
  return *particles_;
}

void LoadedScene::step(SimTime time) { particles().advance(time); }

void LoadedScene::read_particles(Destination vertices) {
  ParticleSystem& system = particles();
  const auto show = [&](std::span<Buffer* const> slabs) {
    auto* flow = dynamic_cast<Flow*>(&system);
    flow != nullptr ? flow->step({}, {}, slabs) : static_cast<Grains&>(system).show(*slabs.front());
  };
  if (system.count() <= Particles::slab_size) {
    Exchange exchange(backend_, staging_);
    const std::array slab{&exchange.output(vertices)};
    return exchange.run([&] { show(slab); });
  }

  // A flow writes all its slabs at once, and they leave one at a time.
  constexpr std::size_t slab_bytes = Particles::slab_size * sizeof(ParticleVertex);
  slab_vertices_.resize((vertices.bytes + slab_bytes - 1) / slab_bytes);
  std::vector<Buffer*> slabs;
  slabs.reserve(slab_vertices_.size());
  for (Scratch& scratch : slab_vertices_) slabs.push_back(&scratch.at_least(backend_, slab_bytes));
  show(slabs);
  for (std::size_t done = 0; Buffer* slab : slabs) {
    const std::size_t bytes = std::min(slab_bytes, vertices.bytes - done);
    Exchange exchange(backend_, staging_);
    Buffer& part = exchange.output(vertices.part(done, bytes));
    exchange.run([&] { backend_.copy(*slab, part, bytes); });
    done += bytes;
  }
}

void LoadedScene::restart() {
  require_particles();
  particles_.reset();
  changed_ = true;
}

}  // namespace spindrift::capi
