// Cellular noise skips most cells. These hold it to a search that skips none.

#include "prelude/host.h"
#include "simulations/noise/lattice.h"
#include "support/noise.h"

#include "noise/args.h"

namespace spindrift::test {
namespace {

struct Feature {
  double distance;
  std::uint32_t key;
};

// From -1 to 1.
double draw(std::uint32_t key, int which) {
  constexpr std::array multipliers{0x2C1B3C6DU, 0xD35A2D97U, 0x7FEB352DU, 0x846CA68BU, 0xA812D533U};
  return static_cast<std::int32_t>(key * multipliers.at(which)) * 0x1p-31;
}

double length(glm::dvec4 offset, Metric metric) {
  const glm::dvec4 sides = glm::abs(offset);
  if (metric == Metric::manhattan) return sides.x + sides.y + sides.z + sides.w;
  return metric == Metric::euclidean ? glm::length(offset)
                                     : std::max({sides.x, sides.y, sides.z, sides.w});
}

// The nearest two among seven cells along each axis.
std::array<Feature, 2> nearest(const Noise& noise, const Octave& octave, glm::dvec4 at) {
  constexpr std::array primes{0x9E3779B1U, 0x85EBCA77U, 0xC2B2AE3DU, 0x27D4EB2FU};
  const int dimensions = noise.space.dimensions;
  std::vector<Feature> all(static_cast<std::size_t>(std::pow(7, dimensions)));
  for (int number = 0; Feature& feature : all) {
    glm::dvec4 offset(0);
    for (int axis = 0, rest = number++; axis < dimensions; ++axis, rest /= 7) {
      int cell = static_cast<int>(std::floor(at[axis])) + rest % 7 - 3;
      offset[axis] = cell + 0.5 - at[axis];
      if (const int period = octave.axes[axis].period) cell = (cell % period + period) % period;
      const std::uint32_t key = cell * primes.at(axis) + octave.axes[axis].seed;
      feature.key ^= key ^ key >> 15;
    }
    for (int axis = 0; axis < dimensions; ++axis)
      offset[axis] += draw(feature.key, axis) * noise.params.jitter / 2;
    feature.distance = length(offset, noise.params.metric);
  }
  std::ranges::partial_sort(all, all.begin() + 2, {}, &Feature::distance);
  return {all[0], all[1]};
}

// The distances that the values stand for are a multiple of these.
double expected(CellResult result, const std::array<Feature, 2>& found) {
  if (result == CellResult::value) return draw(found[0].key, 4) + 1;
  if (result == CellResult::f1) return found[0].distance;
  return found[1].distance - (result == CellResult::f2 ? 0 : found[0].distance);
}

// Of the values from the search, once the two have been brought to one scale.
double largest_error(CellResult result, std::span<const std::array<Feature, 2>> searched,
                     const Samples& values) {
  std::vector<glm::dvec2> pairs;
  for (std::size_t i = 0; const auto& found : searched) {
    const double value = values[i++];
    const bool on_a_border = found[1].distance - found[0].distance < 1e-5;
    if (value < 1 && !(result == CellResult::value && on_a_border))
      pairs.emplace_back(expected(result, found), value + 1);
  }
  if (pairs.size() < values.size() / 2) return INFINITY;
  const glm::dvec2 longest = std::ranges::max(pairs, {}, [](glm::dvec2 pair) { return pair.x; });
  double largest = 0;
  for (const glm::dvec2 pair : pairs)
    largest = std::max(largest, std::abs(pair.x * longest.y / longest.x - pair.y));
  return largest;
}

class Cellular : public OnTheCpu {
 protected:
  void expect_as_searched(Noise noise, const Region& region) {
    LocateArgs locate{};
    NoiseArgs args{};
    lay_out(noise.params, noise.space, {}, {}, locate, args);
    std::vector<glm::vec4> places(region.size.volume());
    std::vector<std::array<Feature, 2>> searched(places.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
      places[i] = {i % region.size.x, i / region.size.x % region.size.y,
                   i / region.size.x / region.size.y, 0};
      const glm::dvec4 at = glm::dvec4(places[i]) + glm::dvec4(region.origin);
      searched[i] = nearest(noise, args.octaves[0], at * noise.params.frequency);
    }
    for (int way = 0; way < 4; ++way) {
      const CellResult result = noise.params.cell_result = static_cast<CellResult>(way);
      EXPECT_LT(largest_error(result, searched, fill(*backend, noise.view(region))), 2e-5) << noise;
      EXPECT_LT(
          largest_error(result, searched, sample(*backend, noise, places, region.origin).values),
          2e-5)
          << noise;
    }
  }
};

TEST_F(Cellular, GridsAndPointsAreWhatAFullSearchGives) {
  constexpr std::array sizes{Extent{3000}, Extent{130, 150}, Extent{33, 70, 2}, Extent{5, 40}};
  for (Noise noise : every_kind_and_cell({.octaves = 1})) {
    if (noise.params.kind != NoiseKind::cellular || noise.params.cell_result != CellResult::f1)
      continue;
    // The last is three cells long, so a search meets each of them more than once.
    for (const auto& [frequency, jitter, period] :
         {std::tuple{0.859375, 1.0, 0}, {0.171875, 0.6, 0}, {0.09375, 1.0, 32}}) {
      ++noise.params.seed;
      noise.params.frequency = frequency;
      noise.params.jitter = jitter;
      noise.space.period = glm::i64vec4(period);
      expect_as_searched(noise, {{-9, -21, 3, 5}, sizes.at(noise.space.dimensions - 1)});
    }
  }
}

}  // namespace
}  // namespace spindrift::test
