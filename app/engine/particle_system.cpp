#include "engine/particle_system.h"

namespace spindrift {

void read_positions_of(Backend& backend, const Buffer& buffer,
                       const ParticleSystem::PositionSink& sink) {
  constexpr std::size_t piece = 1 << 18;
  const std::size_t count = buffer.bytes() / sizeof(ParticleVertex);
  std::vector<ParticleVertex> records;
  std::vector<glm::vec3> positions;
  for (std::size_t done = 0; done < count; done += piece) {
    records.resize(std::min(piece, count - done));
    backend.read(buffer, done * sizeof(ParticleVertex), std::as_writable_bytes(std::span(records)));
    positions.clear();
    for (const ParticleVertex& record : records) positions.push_back(record.position);
    sink(positions);
  }
}

}  // namespace spindrift
