#include "simulations/solid/cube_cases.h"

#include <algorithm>
#include <array>
#include <bit>
#include <map>

#include "prelude/host.h"

#include "solid/args.h"

namespace spindrift {
namespace {

using Edge = uint;

Edge edge_between(uint a, uint b) { return (a & b) + 8 * std::countr_zero(a ^ b); }

// A bit for each of the two faces that it lies on.
uint faces_of(Edge edge) {
  uint faces = 0;
  for (uint axis = 0; axis < 3; ++axis) {
    if (axis != edge / 8) faces |= 1U << (2 * axis + (edge >> axis & 1));
  }
  return faces;
}

// Going round each face, the outline cuts off each run of solid corners. Two that are opposite stay
// apart.
std::map<Edge, Edge> outline_of(uint solid) {
  std::map<Edge, Edge> next;
  for (uint face = 0; face < 6; ++face) {
    const uint base = face % 2 << face / 2;
    const uint u = 1U << (face / 2 + 1 + face % 2) % 3;
    const uint v = 1U << (face / 2 + 2 - face % 2) % 3;
    const std::array corners{base, base | u, base | u | v, base | v};
    const auto corner = [&](uint i) { return corners.at(i % 4); };
    const auto is_solid = [&](uint i) { return (solid >> corner(i) & 1) != 0; };
    for (uint i = 0; i < 4; ++i) {
      if (is_solid(i) || !is_solid(i + 1)) continue;
      uint last = i + 1;
      while (is_solid(last + 1)) ++last;
      next[edge_between(corner(i), corner(i + 1))] = edge_between(corner(last), corner(last + 1));
    }
  }
  return next;
}

void add_fan(std::vector<Edge> loop, std::vector<uint>& vertices) {
  const auto shares_a_face = [&](Edge edge) {
    return (faces_of(edge) & faces_of(loop.front())) != 0;
  };
  for (std::size_t turn = 0;
       turn < loop.size() && std::any_of(loop.begin() + 2, loop.end() - 1, shares_a_face); ++turn)
    std::ranges::rotate(loop, loop.begin() + 1);
  for (std::size_t i = 2; i < loop.size(); ++i)
    vertices.insert(vertices.end(), {loop[0], loop[i - 1], loop[i]});
}

}  // namespace

std::vector<std::uint32_t> cube_cases() {
  std::vector<uint> table;
  for (uint solid = 0; solid < 256; ++solid) {
    std::vector<uint> row{0};
    for (std::map<Edge, Edge> next = outline_of(solid); !next.empty();) {
      std::vector<Edge> loop;
      for (Edge edge = next.begin()->first; next.contains(edge); edge = next.extract(edge).mapped())
        loop.push_back(edge);
      add_fan(std::move(loop), row);
    }
    row[0] = row.size() - 1;
    row.resize(WORDS_A_CASE);
    table.insert(table.end(), row.begin(), row.end());
  }
  return table;
}

}  // namespace spindrift
