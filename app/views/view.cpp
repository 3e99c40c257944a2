#include "views/view.h"

#include <utility>

#include "simulations/registry.h"

namespace spindrift {

void View::load(Backend& backend, const Settings& settings, glm::ivec2 size) {
  configure(backend, playhead_.still_of(settings), size);
  playhead_.follow(settings);
  loaded_on_ = &backend;
  loaded_size_ = size;
  has_particles_ = type_of(settings).has(Output::Kind::attribute);
}

// Keys may change which buffers a grid has, so those are followed before any is mapped. Particles
// keep theirs, and their steps are part of what a frame computes.
void View::cue(SimTime time) { cued_ = has_particles_ ? time : follow_keys(time); }

void View::play() {
  const SimTime time = has_particles_ ? follow_keys(cued_) : cued_;
  pass(time);
  step(time);
}

void View::play_for(SimTime time) {
  cue(time);
  MappedBuffers buffers(shared_buffers());
  play();
  buffers.unmap();
}

bool View::approach(SimTime time) {
  return has_particles_ && playhead_.approach(time, simulation(), *loaded_on_,
                                              [this](SimTime piece) { skip(follow_keys(piece)); });
}

SimTime View::follow_keys(SimTime time) {
  return playhead_.advance(
      time, {[this](const Settings& still) { configure(*loaded_on_, still, loaded_size_); },
             [this](SimTime part) { skip(part); }});
}

void View::skip(SimTime time) {
  pass(time);
  simulation().advance(time);
}

View::Outputs View::outputs_for(Backend& backend, std::span<const std::size_t> sizes) const {
  const auto& present = outputs_.owned;
  Outputs next;
  for (const std::size_t bytes : sizes) {
    const std::size_t i = next.owned.size();
    const bool keep =
        i < present.size() && present[i]->suits(backend) && present[i]->bytes() == bytes;
    const auto& buffer =
        next.owned.emplace_back(keep ? present[i] : std::make_shared<SharedBuffer>(backend, bytes));
    next.shared.push_back(buffer.get());
    next.written.push_back(&buffer->for_kernels());
  }
  return next;
}

const ViewType& view_of(const SimulationType& type) {
  // In the order of ViewKind.
  static const std::array views{glow_view(),   spheres_view(), field_view(),   terrain_view(),
                                clouds_view(), solid_view(),   picture_view(), results_view()};
  return views.at(std::to_underlying(type.view));
}

std::unique_ptr<View> make_view(const Settings& settings) {
  const SimulationType& type = type_of(settings);
  return view_of(type).make(type);
}

}  // namespace spindrift
