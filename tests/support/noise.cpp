#include "support/noise.h"

#include <algorithm>
#include <random>

#include "core/format.h"
#include "simulations/catalog.h"

namespace spindrift::test {

Settings scene_with(std::string_view preset, std::initializer_list<std::string> assignments) {
  Settings settings = load_scene(preset);
  for (const std::string& assignment : assignments) settings.assign(assignment);
  return settings;
}

NoiseFrame frame_of(const Settings& settings, SimTime time) {
  const Grid::Shape shape = type_of(settings).make()->grid(settings, time)->shape();
  NoiseFrame frame{
      .stack = settings.as<NoiseStack>(), .region = shape.region, .scene = shape.scene};
  frame.set_time(seconds(time));
  return frame;
}

Samples fill(Backend& backend, const NoiseFrame& view) {
  Samples samples(view.region.size.volume() + 1, std::nanf(""));
  const auto buffer = backend.allocate(samples.size() * sizeof(float));
  write_all(backend, *buffer, samples);
  ScratchPool memory(backend);
  LayeredNoise(memory).fill(view, *buffer);
  samples = read_all<float>(backend, *buffer);
  EXPECT_TRUE(std::isnan(samples.back()));
  samples.pop_back();
  return samples;
}

NoiseFrame Noise::view(const Region& region, double drift) const {
  NoiseFrame view{.stack = {}, .region = region, .drift = drift};
  view.stack.space = space;
  view.stack.layers[0].noise = params;
  return view;
}

std::ostream& operator<<(std::ostream& stream, const Noise& noise) {
  const NoiseParams& params = noise.params;
  return stream << formatted("{}D {}, hash {}, fractal {}, metric {}, cells {}, warp {}",
                             noise.space.dimensions, noise_kind_names.at(int(params.kind)),
                             int(params.hash), int(params.fractal), int(params.metric),
                             int(params.cell_result), params.warp);
}

Sampled sample(Backend& backend, const NoiseFrame& view, std::span<const glm::vec4> points,
               bool sloped) {
  Points scattered{.count = static_cast<std::uint32_t>(points.size()),
                   .origin = view.region.origin};
  ScratchPool memory(backend);
  for (int axis = 0; axis < view.stack.space.dimensions; ++axis) {
    Samples along;
    for (const glm::vec4& point : points) along.push_back(point[axis]);
    scattered.axes.at(axis) = &memory.at_least("axes", axis, along.size() * sizeof(float));
    write_all(backend, *scattered.axes.at(axis), along);
  }
  const Sampling results = scratch_for(memory, "results", 0, points.size(), sloped);
  LayeredNoise(memory).sample(view, scattered, results);
  return {read_all<float>(backend, *results.values),
          sloped ? read_all<glm::vec4>(backend, *results.gradients) : std::vector<glm::vec4>()};
}

Sampled sample(Backend& backend, const Noise& noise, std::span<const glm::vec4> points,
               glm::i64vec4 origin) {
  return sample(backend, noise.view({origin, {}}), points,
                noise.params.is_smooth() && !noise.params.erodes());
}

std::vector<glm::vec4> random_points(std::size_t count, float reach) {
  std::minstd_rand random(1);  // NOLINT(cert-msc32-c, cert-msc51-cpp)
  const auto next = [&] { return (static_cast<float>(random()) * 0x1p-30F - 1) * reach; };
  std::vector<glm::vec4> points(count);
  for (glm::vec4& point : points) point = {next(), next(), next(), next()};
  return points;
}

std::vector<Noise> every_kind(const NoiseParams& params) {
  std::vector<Noise> all;
  for (int dimensions = 1; dimensions <= 4; ++dimensions) {
    for (std::size_t kind = 0; kind < noise_kind_names.size(); ++kind) {
      all.push_back({params, {.dimensions = dimensions}});
      all.back().params.kind = static_cast<NoiseKind>(kind);
    }
  }
  return all;
}

std::vector<Noise> every_kind_and_cell(const NoiseParams& params) {
  std::vector<Noise> all;
  for (Noise noise : every_kind(params)) {
    const int ways = noise.params.kind == NoiseKind::cellular ? 12 : 1;
    for (int way = 0; way < ways; ++way) {
      noise.params.metric = static_cast<Metric>(way % 3);
      noise.params.cell_result = static_cast<CellResult>(way / 3);
      all.push_back(noise);
    }
  }
  return all;
}

bool is_continuous(const NoiseParams& params) {
  return params.kind != NoiseKind::white && params.cell_result != CellResult::value;
}

float largest_difference(const Samples& a, const Samples& b) {
  float largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const float difference = std::abs(a[i] - b.at(i));
    if (std::isnan(difference)) return INFINITY;
    largest = std::max(largest, difference);
  }
  return largest;
}

}  // namespace spindrift::test
