#include "simulations/gravity/body_store.h"

#include <bit>

#include "core/error.h"
#include "core/text.h"
#include "declared/gravity/attribute.h"
#include "declared/gravity/places.h"
#include "declared/gravity/totals.h"
#include "simulations/particles/particle_args.h"

namespace spindrift {
namespace {

Backend& with_room(Backend& backend, std::int64_t count) {
  const std::size_t needed = TreeCode::bytes_for(count);
  if (const std::uint64_t free = backend.free_memory(); needed > free) {
    throw Error("{} bodies do not fit in the memory of {}; {} would", short_count(count),
                backend.info().device, rounded_count(count * free / needed));
  }
  return backend;
}

}  // namespace

std::vector<KernelId> BodyStore::kernels() {
  std::vector<KernelId> ids = TreeCode::kernels();
  ids.insert(ids.end(), {kernels::gravity::places(), kernels::gravity::attribute(),
                         kernels::gravity::totals()});
  return ids;
}

BodyStore::BodyStore(Backend& backend, const Start& start)
    : code_(with_room(backend, start.count), start.count) {
  state_.count = start.count;
  const Units& units = state_.units = start.units;
  constexpr std::int64_t piece = 1 << 18;
  std::vector<Body> bodies;
  std::vector<glm::vec4> positions;
  std::vector<glm::vec4> velocities;
  glm::dvec3 momentum(0);
  for (std::int64_t first = 0; first < start.count; first += piece) {
    bodies.resize(std::min(piece, start.count - first));
    start.fill(first, bodies);
    // The massless ones go where the last body goes.
    bodies.resize(TreeCode::padded(std::ssize(bodies)),
                  {bodies.back().position, bodies.back().velocity});
    positions.clear();
    velocities.clear();
    for (auto number = static_cast<uint>(first); const Body& body : bodies) {
      positions.emplace_back((body.position - units.origin) / units.length, body.mass / units.mass);
      velocities.emplace_back(glm::vec3((body.velocity - units.velocity) / units.speed),
                              std::bit_cast<float>(NUMBER_MARK | number++));
      state_.whole.mass += body.mass;
      momentum += body.mass * body.velocity;
    }
    const std::size_t offset = first * sizeof(glm::vec4);
    backend.write(*code_.records().positions, offset, std::as_bytes(std::span(positions)));
    backend.write(*code_.records().velocities, offset, std::as_bytes(std::span(velocities)));
  }
  state_.whole.velocity = mass() > 0 ? momentum / mass() : units.velocity;
}

BodyStore::BodyStore(Backend& backend, const BodyStore& other)
    : code_(with_room(backend, other.count()), other.count()), state_(other.state_) {
  code_.copy_from(other.code_);
}

double BodyStore::acceleration_unit() const {
  return state_.constant * units().mass / units().length / units().length;
}

void BodyStore::set_physics(double constant, double softening, double accuracy) {
  state_.constant = constant;
  // Beyond this no pull is left, and its square would not fit in a float.
  const TreeCode::Forces forces{std::min(softening / units().length, 1e9), accuracy};
  state_.has_forces &= forces == state_.forces;
  state_.forces = forces;
}

void BodyStore::require_forces() {
  if (state_.has_forces) return;
  if (state_.kick_to_come != 0) code_.move(std::exchange(state_.kick_to_come, 0), 0);
  // The sampled errors would miss bodies that a driver has lost or spoilt, and these sums do not.
  const Totals before = sum_totals();
  code_.find_forces(state_.forces);
  const Totals after = sum_totals();
  const auto agree = [](double a, double b) {
    return std::abs(a - b) <= 1e-3 * std::abs(b) || std::isinf(b);
  };
  if (!agree(after.mass, mass()) || !agree(after.kinetic, before.kinetic) ||
      std::isnan(after.potential))
    throw Error("gravity's kernels give wrong results on {}; choose another backend",
                backend().info().device);
  state_.has_forces = true;
}

void BodyStore::step(double time) {
  require_forces();
  const double half_kick = acceleration_unit() * time / 2 / units().speed;
  code_.move(state_.kick_to_come + half_kick, time * units().speed / units().length);
  code_.update_forces(state_.forces);
  state_.kick_to_come = half_kick;
  state_.time += time;
}

Storage BodyStore::storage_of(std::string_view attribute) const {
  if (attribute == "position") return {units().length, units().origin + units().velocity * time()};
  if (attribute == "velocity") return {units().speed, units().velocity};
  return {attribute == "mass" ? units().mass : acceleration_unit()};
}

const Buffer& BodyStore::places() {
  for_each_part(code_.size(), [&](uint first, Extent part) {
    backend().launch(kernels::gravity::places(), part, {first},
                     {.velocities = *code_.records().velocities, .places = code_.spare_words()});
  });
  return code_.spare_words();
}

void BodyStore::read(std::string_view attribute, std::size_t slab, const Storage& storage,
                     Buffer& to) {
  if (attribute == "acceleration") require_forces();
  const auto& [positions, velocities, accelerations] = code_.records();
  const bool is_velocity = attribute == "velocity";
  const Buffer& records = is_velocity                   ? *velocities
                          : attribute == "acceleration" ? *accelerations
                                                        : *positions;
  const Buffer& numbered = places();
  for_each_part(slab_counts(count()).at(slab), [&](uint first, Extent part) {
    backend().launch(
        kernels::gravity::attribute(), part,
        {.offset = triple(storage.offset, storage.scale),
         .first_place = static_cast<uint>(slab * slab_size + first),
         .first_out = first,
         .components = attribute == "mass" ? 1U : 3U,
         .kick = TreeCode::limited(is_velocity ? state_.kick_to_come : 0)},
        {.places = numbered, .records = records, .accelerations = *accelerations, .array = to});
  });
}

std::vector<Body> BodyStore::read_bodies() {
  std::vector<Body> bodies(count());
  for (std::size_t slab = 0; const uint size : slab_counts(count())) {
    const std::span part = std::span(bodies).subspan(slab * slab_size, size);
    const auto packed = backend().allocate(size * sizeof(glm::vec3));
    for (const auto& [name, member] :
         {std::pair{"position", &Body::position}, {"velocity", &Body::velocity}}) {
      read(name, slab, {}, *packed);
      const Storage storage = storage_of(name);
      for (std::size_t i = 0; const glm::dvec3 value : read_all<glm::vec3>(backend(), *packed))
        part[i++].*member = value * storage.scale + storage.offset;
    }
    read("mass", slab++, {}, *packed);
    const std::vector masses = read_all<float>(backend(), *packed);
    for (std::size_t i = 0; i < size; ++i) part[i].mass = masses[i] * units().mass;
  }
  return bodies;
}

BodyStore::Totals BodyStore::totals() {
  require_forces();
  return sum_totals();
}

BodyStore::Totals BodyStore::sum_totals() {
  const uint items = std::min(code_.size(), 1U << 15);
  const auto buffer = backend().allocate(2 * sizeof(glm::vec4) * items);
  const auto& [positions, velocities, accelerations] = code_.records();
  backend().launch(kernels::gravity::totals(), {items},
                   {code_.size(), items, TreeCode::limited(state_.kick_to_come)},
                   {.positions = *positions,
                    .velocities = *velocities,
                    .accelerations = *accelerations,
                    .sums = *buffer});
  std::array<glm::dvec4, 2> sums{};
  for (std::size_t i = 0; const glm::dvec4 sum : read_all<glm::vec4>(backend(), *buffer))
    sums.at(i++ / items) += sum * units().mass;
  return {.mass = sums[0].w,
          .kinetic = sums[1].x * units().speed * units().speed / 2,
          .potential = -sums[1].y * acceleration_unit() * units().length / 2,
          .momentum = glm::dvec3(sums[0]) * units().speed};
}

}  // namespace spindrift
