#include "simulations/simulation.h"

#include <algorithm>

#include "core/error.h"

namespace spindrift {

std::vector<std::uint32_t> slab_counts(std::int64_t count) {
  std::vector<std::uint32_t> counts;
  for (; count > 0; count -= slab_size) counts.push_back(std::min(count, slab_size));
  return counts;
}

void Simulation::require_room(const Backend& /*backend*/, const Settings& /*settings*/,
                              Target::Form /*form*/) const {}

std::unique_ptr<Grid> Simulation::grid(const Settings& settings, SimTime /*ahead*/) const {
  const bool has_particles = settings.schema().find("particles.count").has_value();
  throw InputError("a {} scene has {}no noise to fill or sample", settings.schema().scene,
                   has_particles ? "particles, and " : "");
}

VectorField Simulation::field(const Settings& settings, SimTime /*ahead*/) const {
  throw InputError("a {} scene has no vector field", settings.schema().scene);
}

Surface Simulation::surface(const Settings& settings, SimTime /*ahead*/) const {
  throw InputError("a {} scene has no solid surface", settings.schema().scene);
}

void Simulation::set_picture_size(glm::ivec2 /*size*/) {
  throw InputError("this scene has no picture of its own");
}

void Simulation::read(std::string_view attribute, std::size_t /*slab*/, Buffer& /*to*/) {
  throw InputError("this scene's {} cannot be read", attribute);
}

void Simulation::write(std::string_view attribute, std::size_t /*slab*/, Buffer& /*from*/) {
  throw InputError("this scene's {} cannot be written", attribute);
}

void read_positions(Simulation& simulation, Backend& backend, const PositionSink& sink) {
  constexpr std::uint32_t piece = 1 << 18;
  Scratch scratch;
  std::vector<glm::vec3> positions;
  for (std::size_t slab = 0; const std::uint32_t count : slab_counts(simulation.items())) {
    Buffer& packed = scratch.at_least(backend, count * sizeof(glm::vec3));
    simulation.read("position", slab++, packed);
    for (std::uint32_t done = 0; done < count; done += piece) {
      positions.resize(std::min(piece, count - done));
      backend.read(packed, done * sizeof(glm::vec3), std::as_writable_bytes(std::span(positions)));
      sink(positions);
    }
  }
}

}  // namespace spindrift
