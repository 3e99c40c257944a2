// Times whole calls of libspindrift into host memory, as a game makes them.
//
//   spindrift_library_bench [BACKEND [THREADS]]

#include <spindrift.h>

#include <functional>
#include <random>

#include "core/clock.h"
#include "core/error.h"
#include "core/handle.h"
#include "timing/statistics.h"

namespace spindrift::bench {
namespace {

void check(spindrift_status status) {
  if (status != SPINDRIFT_OK) throw Error("{}", spindrift_last_error());
}

// The median of as many rounds as fit in a fifth of a second. A round outlasts the clock's tick.
double microseconds(const std::function<spindrift_status()>& call) {
  constexpr int calls = 10;
  check(call());
  std::vector<double> rounds;
  for (const auto began = Clock::now(); milliseconds(Clock::now() - began) < 200;) {
    const auto start = Clock::now();
    for (int i = 0; i < calls; ++i) check(call());
    rounds.push_back(milliseconds(Clock::now() - start) * 1000 / calls);
  }
  return median(std::move(rounds));
}

void time_sampler(spindrift_scene* scene, std::span<const float> places) {
  constexpr int count = 1000;
  Handle<spindrift_sampler*, spindrift_sampler_close> sampler;
  print_result("{:10.1f}", microseconds([&] {
                 spindrift_sampler* opened = nullptr;
                 const spindrift_status status = spindrift_sampler_open(scene, nullptr, 0, &opened);
                 sampler = decltype(sampler)(opened);
                 return status;
               }));
  for (const bool sloped : {false, true}) {
    const auto sample_each = [&] {
      std::array<float, 4> slope{};
      for (const float* at = places.data(); at < &places[3 * count]; at += 3) {
        if (sloped) {
          spindrift_sampler_gradient(sampler.get(), at[0], at[1], at[2], 0, slope.data());
        } else {
          spindrift_sampler_value(sampler.get(), at[0], at[1], at[2], 0);
        }
      }
      return SPINDRIFT_OK;
    };
    print_result("{:10.3f}", microseconds(sample_each) / count);
  }
}

void time_calls(const char* name, spindrift_scene* scene) {
  constexpr std::size_t most = 1 << 18;
  std::vector<float> values(most);
  std::vector<float> slopes(4 * most);
  std::vector<float> places(3 * most);
  std::minstd_rand random(1);
  for (float& place : places) place = std::uniform_real_distribution<float>(-5000, 5000)(random);
  const spindrift_output output{values.data(), most * sizeof(float), nullptr, 0};
  const spindrift_output gradients{slopes.data(), 4 * most * sizeof(float), nullptr, 0};

  print_result("{:<20}", name);
  for (const auto [x, y, z] : {std::array{16U, 16U, 16U}, {64, 64, 64}, {512, 512, 1}}) {
    spindrift_grid grid{{x, y, z}, {}, 0};
    print_result("{:10.1f}", microseconds([&] {
                   grid.origin[0] += grid.size[0];
                   return spindrift_fill(scene, &grid, &output);
                 }));
  }
  const spindrift_points points{most, {places.data(), &places[most], &places[2 * most]}, 0, {}, 0};
  for (const spindrift_output* wanted : {decltype(&gradients){}, &gradients}) {
    print_result("{:10.1f}",
                 microseconds([&] { return spindrift_sample(scene, &points, &output, wanted); }));
  }
  time_sampler(scene, places);
  print_result("\n");
}

void time_apply(spindrift_backend* backend) {
  spindrift_kernel* loaded = nullptr;
  check(
      spindrift_kernel_parse(backend, "float apply(float a, float b) { return a + b; }", &loaded));
  const Handle<spindrift_kernel*, spindrift_kernel_close> kernel(loaded);
  for (const std::size_t count : {1, 1 << 12, 1 << 22}) {
    const std::vector<float> a(count, 123);
    const std::vector<float> b(count, 456);
    std::vector<float> sums(count);
    const std::array arrays{a.data(), b.data()};
    const spindrift_output output{sums.data(), count * sizeof(float), nullptr, 0};
    print_result("add two arrays of {}: {:.1f}\n", count, microseconds([&] {
                   return spindrift_apply(loaded, arrays.data(), 2, count, &output);
                 }));
  }
}

void run(const char* name, int threads) {
  spindrift_backend* opened = nullptr;
  check(spindrift_backend_open(name, threads, 0, &opened));
  const Handle<spindrift_backend*, spindrift_backend_close> backend(opened);
  spindrift_backend_info info{};
  check(spindrift_backend_describe(opened, &info));
  print_result("{} on {}, microseconds a call\n{:<20}", info.name, info.device, "");
  for (const char* column :
       {"16^3", "64^3", "512^2", "256K", "gradients", "sampler", "a point", "gradient"})
    print_result("{:>10}", column);
  print_result("\n");

  const auto time_scene = [&](const char* preset, const char* kind) {
    spindrift_scene* loaded = nullptr;
    check(spindrift_scene_load(opened, preset, &loaded));
    const Handle<spindrift_scene*, spindrift_scene_close> scene(loaded);
    if (kind != nullptr) {
      check(spindrift_set(loaded, "noise.kind", kind));
      check(spindrift_set(loaded, "noise.octaves", "1"));
      check(spindrift_set(loaded, "noise.frequency", "0.01"));
    }
    time_calls(kind != nullptr ? kind : preset, loaded);
  };
  for (const char* kind : {"value", "perlin", "simplex", "cellular"}) time_scene("field", kind);
  for (const char* preset : {"field", "alps"}) time_scene(preset, nullptr);
  time_apply(opened);
}

}  // namespace
}  // namespace spindrift::bench

int main(int argc, char** argv) try {
  spindrift::bench::run(argc > 1 ? argv[1] : "cpu", argc > 2 ? std::stoi(argv[2]) : 1);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
