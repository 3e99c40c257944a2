#include "simulations/gravity/body_files.h"

#include "core/error.h"
#include "core/npy.h"
#include "core/table.h"
#include "core/text.h"
#include "simulations/catalog.h"
#include "simulations/gravity/gravity_params.h"

namespace spindrift {
namespace {

constexpr std::array<std::string_view, 7> column_names{"x", "y", "z", "vx", "vy", "vz", "mass"};

double& column_in(Body& body, std::size_t column) {
  const auto axis = static_cast<int>(column % 3);
  return column < 3 ? body.position[axis] : column < 6 ? body.velocity[axis] : body.mass;
}

std::string too_many() {
  return formatted("there are more than {} bodies, the limit", short_count(most_bodies));
}

BodyFile all_stars(std::vector<Body> bodies) {
  const std::int64_t count = std::ssize(bodies);
  return {std::move(bodies), {{count, Family::stars, {0.65, 0.65}}}};
}

BodyFile read_csv(const Path& path) {
  Table table(path);
  const auto has = [&](std::string_view name) { return table.column(name).has_value(); };
  if (!table.find_header([&] { return std::ranges::count_if(column_names, has) >= 3; })) {
    throw InputError("{} has no line that names the columns {}", printable(path.string()),
                     join(column_names, ","));
  }
  std::array<std::size_t, column_names.size()> columns{};
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (!has(column_names.at(i)))
      table.fail(formatted("there is no column named {}", column_names.at(i)));
    columns.at(i) = *table.column(column_names.at(i));
  }

  std::vector<Body> bodies;
  while (table.next_row(std::ranges::max(columns))) {
    if (std::ssize(bodies) == most_bodies) table.fail(too_many());
    Body& body = bodies.emplace_back();
    for (std::size_t i = 0; i < columns.size(); ++i)
      column_in(body, i) = table.signed_number(columns.at(i));
    if (const auto fault = fault_in(body)) table.fail(*fault);
  }
  if (table.cut_off()) table.fail("the row is not whole");
  return all_stars(std::move(bodies));
}

BodyFile read_npy(const Path& path) {
  NpyMatrix file(path, formatted("(N, 7): {}", join(column_names, ",")));
  if (file.columns() != column_names.size()) file.refuse_shape();
  if (file.rows() > most_bodies) file.fail(too_many());
  file.require_whole();

  std::vector<Body> bodies(file.rows());
  file.read([&](std::size_t row, std::size_t column, double value) {
    column_in(bodies[row], column) = value;
  });
  for (std::size_t row = 0; row < bodies.size(); ++row) {
    if (const auto fault = fault_in(bodies[row])) file.fail(formatted("row {}: {}", row, *fault));
  }
  return all_stars(std::move(bodies));
}

// The header has the time, the count, the dimensions and each family's count, and often four bytes
// of padding. Each body begins with its mass, position and velocity.
BodyFile read_tipsy(const Path& path) {
  constexpr std::array<float, 3> shades{0.3, 0.1, 0.8};
  BinaryFile file(path);
  constexpr std::string_view unknown = "it is not a tipsy file, and not named .csv or .npy";
  if (file.size() < 28) file.fail(unknown);
  file.skip(12);
  const auto dimensions = file.next<std::uint32_t>();
  if (dimensions != 3 && std::byteswap(dimensions) != 3) file.fail(unknown);
  file.set_order(dimensions == 3 ? std::endian::little : std::endian::big);

  BodyFile found;
  std::uint64_t bytes = 0;
  for (std::int64_t end = 0; const Family family : {Family::gas, Family::dark, Family::stars}) {
    const auto count = file.next<std::uint32_t>();
    const std::size_t index = std::to_underlying(family);
    bytes += count * tipsy_floats.at(index) * sizeof(float);
    found.components.push_back({end += count, family, glm::vec2(shades.at(index))});
  }
  if (found.components.back().end > most_bodies) file.fail(too_many());
  if (file.left() != bytes && file.left() != bytes + 4) {
    file.fail(
        formatted("its header calls for {} bytes of bodies in single precision, and it has {}",
                  bytes, file.left()));
  }
  file.skip(file.left() - bytes);

  found.bodies.reserve(found.components.back().end);
  for (const Component& component : found.components) {
    while (std::ssize(found.bodies) < component.end) {
      Body& body = found.bodies.emplace_back();
      for (const std::size_t column : {6, 0, 1, 2, 3, 4, 5})
        column_in(body, column) = file.next<float>();
      file.skip((tipsy_floats.at(std::to_underlying(component.family)) - 7) * sizeof(float));
      if (const auto fault = fault_in(body))
        file.fail(formatted("body {}: {}", found.bodies.size() - 1, *fault));
    }
  }
  return found;
}

// To two digits.
double tidied(double value) { return std::stod(formatted("{:.1e}", value)); }

}  // namespace

BodyFile read_bodies(const Path& path) {
  const std::string extension = extension_of(path);
  const bool is_table = extension == ".csv" || extension == ".tsv" || extension == ".txt";
  BodyFile file = is_table              ? read_csv(path)
                  : extension == ".npy" ? read_npy(path)
                                        : read_tipsy(path);
  if (file.bodies.empty()) throw InputError("{} has no bodies", printable(path.string()));
  return file;
}

Settings scene_of_bodies(const Path& path) {
  const Settings plain = find_preset("gravity")->settings;
  auto params = plain.as<GravityParams>();
  BodyFile file = read_bodies(path);
  const Start start = start_from(std::move(file.bodies), {}, params.constant);
  params.softening = tidied(params.softening * start.bulk.radius);
  params.step = tidied(params.step * start.bulk.radius / start.units.speed);
  Settings settings = plain.with(params);
  settings.set("particles.file", path.string());
  return settings;
}

}  // namespace spindrift
