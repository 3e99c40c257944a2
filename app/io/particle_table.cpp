#include "io/particle_table.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <glm/packing.hpp>

#include "core/error.h"
#include "core/text.h"

namespace spindrift {
namespace {

using ColumnKind = ParticleColumn::Kind;

constexpr std::size_t rows_a_block = 1 << 13;
constexpr Output colour_output{.name = "colour", .components = 3};
constexpr Output id_output{.name = "id"};

std::string column_name(const Output& attribute, int component) {
  if (attribute.components == 1) return std::string(attribute.name);
  if (attribute.name == colour_output.name) return std::array{"red", "green", "blue"}.at(component);
  const char axis = static_cast<char>('x' + component);
  return attribute.name == "position" ? std::string{axis} : std::string{attribute.name[0], axis};
}

// Each slab's vertices, if they are wanted for their colours.
std::vector<Buffer*> coloured_vertices(const ParticleTable& table, Simulation& simulation,
                                       ScratchPool& memory) {
  std::vector<Buffer*> slabs;
  if (!std::ranges::contains(table.attributes, colour_output.name, &Output::name)) return slabs;
  for (int index = 0; const std::uint32_t count : slab_counts(table.count))
    slabs.push_back(&memory.at_least("vertices", index++, count * sizeof(ParticleVertex)));
  simulation.step({}, {Target::Form::vertices, slabs});
  return slabs;
}

}  // namespace

std::vector<Output> ParticleTable::attributes_named(const SimulationType& type,
                                                    std::string_view list) {
  std::vector<Output> known = type.attributes();
  known.insert(known.end(), {colour_output, id_output});
  std::vector<std::string_view> names;
  names.reserve(known.size());
  for (const Output& each : known) names.push_back(each.name);

  std::vector<Output> found;
  for (const std::string_view typed : split(list, ',')) {
    const std::string name = lowercase(trim(typed));
    const auto each = std::ranges::find(known, name == "color" ? "colour" : name, &Output::name);
    if (each == known.end()) {
      throw InputError("a {} scene has no attribute '{}'; it has {}", type.schema.scene,
                       printable(typed), join(names, ", "));
    }
    if (std::ranges::contains(found, each->name, &Output::name))
      throw InputError("{} is among the attributes twice", each->name);
    found.push_back(*each);
  }
  return found;
}

ParticleTable::ParticleTable(const Simulation& simulation, std::vector<Output> wanted)
    : attributes(std::move(wanted)), count(simulation.items()), census(simulation.census()) {
  for (const Output& attribute : attributes) {
    ColumnKind kind = attribute.name == id_output.name       ? ColumnKind::number
                      : attribute.name == colour_output.name ? ColumnKind::colour
                                                             : ColumnKind::single;
    const Storage storage =
        kind == ColumnKind::single ? simulation.storage_of(attribute.name) : Storage();
    const bool is_extreme = storage.scale != 0 && std::abs(std::log10(storage.scale)) > 24;
    if (is_extreme || storage.offset != glm::dvec3(0)) kind = ColumnKind::wide;
    for (int i = 0; i < attribute.components; ++i)
      columns.push_back({column_name(attribute, i), kind, storage.scale, storage.offset[i]});
  }
}

bool ParticleTable::needs_doubles() const {
  return std::ranges::any_of(columns, [&](const ParticleColumn& column) {
    return column.kind == ColumnKind::wide ||
           (column.kind == ColumnKind::number && count > 1 << 24);
  });
}

std::size_t ParticleTable::blocks_in(ParticleRows rows) const {
  return (size_of(rows) + rows_a_block - 1) / rows_a_block;
}

ParticleRows ParticleTable::block_of(ParticleRows rows, std::size_t index) const {
  const std::size_t first = index * rows_a_block;
  const std::size_t size = std::min<std::size_t>(rows_a_block, size_of(rows) - first);
  return {rows.first + static_cast<std::int64_t>(first),
          rows.stored.subspan(first * columns.size(), size * columns.size())};
}

void ParticleTable::read(Simulation& simulation, ScratchPool& memory, const Sink& sink) const {
  constexpr std::size_t piece = 1 << 18;
  const std::vector<Buffer*> vertices = coloured_vertices(*this, simulation, memory);
  std::vector<float> rows;
  std::vector<float> packed;
  // Copies an attribute's part of the piece that starts `done` rows into the slab.
  const auto copy_in = [&](const Output& attribute, const Buffer& from, std::size_t done,
                           std::size_t first_column) {
    const bool is_colour = attribute.name == colour_output.name;
    const std::size_t each = is_colour ? 4 : attribute.components;
    packed.resize(rows.size() / columns.size() * each);
    memory.backend().read(from, done * each * sizeof(float),
                          std::as_writable_bytes(std::span(packed)));
    const tbb::blocked_range<std::size_t> all(0, packed.size() / each, rows_a_block);
    tbb::parallel_for(all, [&](const auto& some) {
      for (std::size_t row = some.begin(); row < some.end(); ++row) {
        const float* values = &packed[row * each];
        glm::vec4 colour{};
        if (is_colour) colour = glm::unpackUnorm4x8(std::bit_cast<std::uint32_t>(values[3]));
        for (int i = 0; i < attribute.components; ++i)
          rows[row * columns.size() + first_column + i] = is_colour ? colour[i] : values[i];
      }
    });
  };

  for (std::size_t slab = 0; const std::size_t size : slab_counts(count)) {
    std::vector<Buffer*> sources;
    for (const Output& each : attributes) {
      Buffer*& source =
          sources.emplace_back(each.name == colour_output.name ? vertices[slab] : nullptr);
      if (source != nullptr || each.name == id_output.name) continue;
      source = &memory.at_least(each.name, 0, size * each.components * sizeof(float));
      simulation.read_stored(each.name, slab, *source);
    }
    for (std::size_t done = 0; done < size; done += piece) {
      rows.resize(std::min(piece, size - done) * columns.size());
      for (std::size_t i = 0, column = 0; i < sources.size();
           column += attributes[i++].components) {
        if (sources[i] != nullptr) copy_in(attributes[i], *sources[i], done, column);
      }
      sink({static_cast<std::int64_t>(slab * slab_size + done), rows});
    }
    ++slab;
  }
}

}  // namespace spindrift
