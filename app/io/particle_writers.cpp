#include "io/particle_writers.h"

#include <charconv>
#include <cmath>

#include "core/binary_file.h"
#include "core/error.h"
#include "io/writers.h"
#include "simulations/gravity/body_files.h"

namespace spindrift {
namespace {

// Fills a string that has room for at most so many bytes.
class Packer {
 public:
  explicit Packer(std::size_t most, std::endian order = std::endian::little)
      : bytes_(most, '\0'), order_(order) {}

  template <class Number>
  void add(Number number) {
    const auto bytes = in_order(std::bit_cast<std::array<char, sizeof number>>(number), order_);
    std::ranges::copy(bytes, &bytes_[used_]);
    used_ += sizeof number;
  }
  // The fewest digits that read back as the same number.
  template <class Number>
  void spell(Number number) {
    used_ = std::to_chars(&bytes_[used_], &bytes_[bytes_.size()], number).ptr - bytes_.data();
  }
  std::string take() {
    bytes_.resize(used_);
    return std::move(bytes_);
  }

 private:
  std::string bytes_;
  std::size_t used_ = 0;
  std::endian order_;
};

// Calls `add(packer, column, value)` for each cell in order.
template <class Add>
std::string cells_of(const ParticleTable& table, ParticleRows rows, std::size_t most_bytes_each,
                     const Add& add) {
  Packer packer(rows.stored.size() * most_bytes_each);
  for (std::int64_t row = 0, size = table.size_of(rows); row < size; ++row) {
    for (std::size_t column = 0; column < table.columns.size(); ++column)
      add(packer, table.columns[column], table.value(rows, row, column));
  }
  return packer.take();
}

}  // namespace

std::string npy_particles_header(const ParticleTable& table) {
  return npy_header(std::array{static_cast<std::uint32_t>(table.count),
                               static_cast<std::uint32_t>(table.columns.size())},
                    table.needs_doubles() ? sizeof(double) : sizeof(float));
}

std::string npy_rows(const ParticleTable& table, ParticleRows rows) {
  const bool doubles = table.needs_doubles();
  return cells_of(table, rows, doubles ? sizeof(double) : sizeof(float),
                  [=](Packer& packer, const ParticleColumn&, double value) {
                    doubles ? packer.add(value) : packer.add(static_cast<float>(value));
                  });
}

std::string ply_header(const ParticleTable& table) {
  constexpr std::array types{"float", "double", "uchar", "uint"};
  std::string text =
      formatted("ply\nformat binary_little_endian 1.0\nelement vertex {}\n", table.count);
  for (const ParticleColumn& column : table.columns)
    append(text, "property {} {}\n", types.at(std::to_underlying(column.kind)), column.name);
  return text + "end_header\n";
}

std::string ply_rows(const ParticleTable& table, ParticleRows rows) {
  return cells_of(table, rows, sizeof(double),
                  [](Packer& packer, const ParticleColumn& column, double value) {
                    using enum ParticleColumn::Kind;
                    switch (column.kind) {
                      case single: return packer.add(static_cast<float>(value));
                      case wide: return packer.add(value);
                      case colour:
                        return packer.add(static_cast<std::uint8_t>(std::rint(value * 255)));
                      case number: return packer.add(static_cast<std::uint32_t>(value));
                    }
                  });
}

std::string csv_header(const ParticleTable& table) {
  std::string text;
  for (const ParticleColumn& column : table.columns) text += column.name + ',';
  text.back() = '\n';
  return text;
}

std::string csv_rows(const ParticleTable& table, ParticleRows rows) {
  return cells_of(table, rows, 26, [&](Packer& packer, const ParticleColumn& column, double value) {
    if (column.kind == ParticleColumn::Kind::number) {
      packer.spell(static_cast<std::uint32_t>(value));
    } else if (column.kind == ParticleColumn::Kind::wide) {
      packer.spell(value);
    } else {
      packer.spell(static_cast<float>(value));
    }
    packer.add(&column == &table.columns.back() ? '\n' : ',');
  });
}

// The standard kind, which is big-endian.
std::string tipsy_header(const ParticleTable& table) {
  if (table.needs_doubles()) {
    throw InputError(
        "tipsy's floats cannot hold these bodies, which are far from the origin or in very large "
        "or small units; export .npy or .csv");
  }
  Packer packer(32, std::endian::big);
  packer.add(table.census.time);
  const auto [gas, dark, stars] = table.census.counts;
  for (const std::int64_t count : {table.count, std::int64_t{3}, gas, dark, stars, std::int64_t{0}})
    packer.add(static_cast<std::uint32_t>(count));
  return packer.take();
}

// After the velocity, a record's last float but one is the softening. What else it has is zero.
std::string tipsy_rows(const ParticleTable& table, ParticleRows rows) {
  const auto [gas, dark, stars] = table.census.counts;
  Packer packer(table.size_of(rows) * tipsy_floats.front() * sizeof(float), std::endian::big);
  for (std::int64_t row = 0; row < table.size_of(rows); ++row) {
    const std::int64_t number = rows.first + row;
    const std::size_t floats = tipsy_floats.at(number < gas ? 0 : number < gas + dark ? 1 : 2);
    // That of gas is one earlier.
    const std::size_t softening = floats - (number < gas ? 3 : 2);
    for (std::size_t i = 0; i < floats; ++i) {
      packer.add(static_cast<float>(i < table.columns.size() ? table.value(rows, row, i)
                                    : i == softening         ? table.census.softening
                                                             : 0));
    }
  }
  return packer.take();
}

}  // namespace spindrift
