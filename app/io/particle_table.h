// Particles' attributes as a table: a row for each particle, in the order of their numbers.
#pragma once

#include "simulations/type.h"

namespace spindrift {

struct ParticleColumn {
  enum class Kind {
    single,
    wide,    // A float could not hold its values.
    colour,  // From 0 to 1, in 255ths.
    number
  };

  std::string name;
  Kind kind = Kind::single;
  double scale = 1, offset = 0;
};

// Some consecutive rows, with a stored float for each column.
struct ParticleRows {
  std::int64_t first;
  std::span<const float> stored;
};

struct ParticleTable {
  using Sink = std::function<void(ParticleRows)>;

  // From a list with commas between. Besides its type's own there are "colour" and "id". Throws
  // InputError, listing those that there are.
  static std::vector<Output> attributes_named(const SimulationType& type, std::string_view list);
  // As the simulation is now.
  ParticleTable(const Simulation& simulation, std::vector<Output> wanted);

  // Gives `sink` every row, in pieces and in order.
  void read(Simulation& simulation, ScratchPool& memory, const Sink& sink) const;

  [[nodiscard]] std::int64_t size_of(ParticleRows rows) const {
    return std::ssize(rows.stored) / std::ssize(columns);
  }
  // The parts that rows are cut into, for several threads to encode.
  [[nodiscard]] std::size_t blocks_in(ParticleRows rows) const;
  [[nodiscard]] ParticleRows block_of(ParticleRows rows, std::size_t index) const;
  [[nodiscard]] double value(ParticleRows rows, std::int64_t row, std::size_t column) const {
    const ParticleColumn& own = columns[column];
    if (own.kind == ParticleColumn::Kind::number) return static_cast<double>(rows.first + row);
    const double scaled = rows.stored[row * columns.size() + column] * own.scale;
    return own.offset != 0 ? scaled + own.offset : scaled;
  }
  // Whether floats would lose any of its values' bits.
  [[nodiscard]] bool needs_doubles() const;

  std::vector<Output> attributes;
  std::vector<ParticleColumn> columns;
  std::int64_t count;
  Census census;
};

}  // namespace spindrift
