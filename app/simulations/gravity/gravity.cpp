#include "simulations/gravity/gravity.h"

#include <utility>

#include "core/error.h"
#include "simulations/gravity/body_painter.h"
#include "simulations/gravity/starts.h"
#include "simulations/particles/particle_args.h"

namespace spindrift {

void Gravity::configure(Backend& backend, const GravityParams& params) {
  const bool moves = !store_ || &store_->backend() != &backend;
  std::unique_ptr<Buffer> palette;
  if (moves || params.palette != params_.palette) palette = palette_buffer(backend, params.palette);
  if (!store_ || params.start.essentials() != params_.start.essentials()) {
    begin_on(backend, start_of(params, backend));
  } else if (moves) {
    store_ = std::make_unique<BodyStore>(backend, *store_);
  }

  if (palette) palette_ = std::move(palette);
  const auto physics = [](const GravityParams& each) {
    return std::tuple(each.constant, each.softening, each.accuracy);
  };
  if (physics(params) != physics(params_)) monitor_ = {};
  params_ = params;
  store_->set_physics(params.constant, params.softening, params.accuracy);
}

void Gravity::begin_on(Backend& backend, Start start) {
  store_ = std::make_unique<BodyStore>(backend, start);
  start_ = std::move(start);
  start_.fill = nullptr;
  monitor_ = {};
}

void Gravity::begin(Start start) {
  begin_on(store_->backend(), std::move(start));
  store_->set_physics(params_.constant, params_.softening, params_.accuracy);
}

void Gravity::step(SimTime time, const Target& target) {
  for (std::uint32_t steps = clock_.advance(time * params_.steps); steps > 0; --steps)
    store_->step(params_.step);
  if (target.form == Target::Form::nothing) return;
  // Densities and outlines need the tree.
  store_->require_forces();
  const double lead = params_.step * seconds(clock_.lead()) / seconds(fixed_step);
  BodyPainter{*store_, start_, params_, *palette_}.paint(target, std::min(lead, store_->time()));
}

// By way of the host, since the new values may call for other units.
void Gravity::write(std::string_view attribute, std::size_t slab, Buffer& from) {
  if (attribute == "acceleration")
    throw InputError("acceleration follows from the positions and the masses; write those");
  const std::size_t count = slab_counts(items()).at(slab);
  const bool is_mass = attribute == "mass";
  std::vector<float> values(is_mass ? count : 3 * count);
  store_->backend().read(from, 0, std::as_writable_bytes(std::span(values)));

  std::vector<Body> bodies = store_->read_bodies();
  glm::dvec3 Body::* const vector = attribute == "position" ? &Body::position : &Body::velocity;
  for (std::size_t i = 0; i < count; ++i) {
    Body& body = bodies[slab * slab_size + i];
    if (is_mass) {
      body.mass = values[i];
    } else {
      body.*vector = {values[3 * i], values[3 * i + 1], values[3 * i + 2]};
    }
    if (const auto fault = fault_in(body))
      throw InputError("body {}: {}", slab * slab_size + i, *fault);
  }
  begin(start_from(std::move(bodies), start_.components, params_.constant));
}

Census Gravity::census() const {
  Census census{.time = store_->time(), .softening = params_.softening};
  for (std::int64_t first = 0; const Component& each : start_.components)
    census.counts.at(std::to_underlying(each.family)) += each.end - std::exchange(first, each.end);
  return census;
}

}  // namespace spindrift
