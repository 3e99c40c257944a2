#include "support/library.h"

#include <future>

#include "core/format.h"
#include "support/allocations.h"
#include "support/process.h"

namespace spindrift::test {
namespace {

class Library : public OnEachBackend {
 protected:
  // The floats that `spindrift export` writes, without the file's header.
  std::string exported(const char* scene, const Assignments& assignments, const std::string& rest) {
    std::string command = formatted("spindrift export {} -o out.npy --backend {} {}", scene,
                                    name_of(GetParam()), rest);
    for (const auto& [key, text] : assignments) command += formatted(" --set {}={}", key, text);
    const Process::Result result = Process(folder, command).wait();
    EXPECT_EQ(result.status, 0) << result.err;
    const std::string file = folder.read("out.npy");
    return file.substr(file.find('\n', 10) + 1);
  }

  Folder folder;
};
TEST_ON_EACH_BACKEND(Library);

TEST_P(Library, AppliesAKernelToLongArrays) {
  const BackendHandle library = open_library(GetParam());
  spindrift_kernel* loaded = nullptr;
  EXPECT_TRUE(refused(
      spindrift_kernel_parse(library.get(), "float apply(float a) {\n return b; }", &loaded),
      "text:2: "));
  check(spindrift_kernel_parse(
      library.get(), "PARAM(float, k, 1, 0, 9) float apply(float a, float b) { return a + k * b; }",
      &loaded));
  const Handle<spindrift_kernel*, spindrift_kernel_close> kernel(loaded);

  Samples a((8 << 20) + 77, 123);
  const Samples b(a.size(), 456);
  Samples sums(a.size() + 1, -1);
  const std::array<const float*, 2> arrays{a.data(), b.data()};
  const auto apply = [&](spindrift_output output, std::size_t array_count = 2) {
    return spindrift_apply(loaded, arrays.data(), array_count, a.size(), &output);
  };
  check(apply(into(sums)));
  EXPECT_EQ(std::ranges::count(sums, 579), a.size());
  EXPECT_EQ(sums.back(), -1);

  a.back() = 1;
  check(spindrift_kernel_set(loaded, "k", 2));
  check(apply(into(a)));
  EXPECT_EQ(a.front(), 1035);
  EXPECT_EQ(a.back(), 913);

  EXPECT_TRUE(refused(apply(into(sums), 1), "takes 2"));
  EXPECT_TRUE(refused(apply({a.data(), a.size() * 4 + 4, nullptr, 4}), "overlap"));
  EXPECT_TRUE(refused(spindrift_kernel_set(loaded, "k", 10), "from 0 to 9"));
}

TEST_P(Library, FillsAndSamplesAUsersField) {
  write_file(folder / "k.h",
             "PARAM(float, k, 1, 0, 9) float field(float x, float y, float t) { return k * sin(x * "
             "99.0 + y + t); }");
  write_file(folder / "bad.h", "float field(float x, float y, float t) { return z; }");
  const BackendHandle library = open_library(GetParam());
  const SceneHandle scene = load(library, "field");
  check(spindrift_scene_use_kernel(scene.get(), (folder / "k.h").string().c_str()));
  check(spindrift_set(scene.get(), "kernel.k", "0.5"));
  EXPECT_TRUE(refused(spindrift_scene_use_kernel(scene.get(), (folder / "bad.h").string().c_str()),
                      "bad.h:1: "));

  const Samples grid = fill(scene, {{9, 7, 1}, {5, 0, 0, 0}, 0.5});
  EXPECT_EQ(bytes_of(grid), exported("field", {{"kernel.k", "0.5"}},
                                     "--kernel k.h --size 9x7 --origin 5 --frames 30"));
  const std::array places{glm::vec4(8, 2, 0, 0)};
  spindrift_points points = scattered(places);
  points.time = 0.5;
  Samples value(1);
  const spindrift_output output = into(value);
  check(spindrift_sample(scene.get(), &points, &output, nullptr));
  EXPECT_EQ(value.front(), grid.at(2 * 9 + 3));
  EXPECT_THAT([&] { sample(scene, points); }, fails_with<Error>("no gradients"));
}

TEST_P(Library, FillsTheBitsThatExportWrites) {
  struct Case {
    const char* scene;
    Assignments assignments;
    spindrift_grid grid;
    int frames;
  };
  const BackendHandle library = open_library(GetParam());
  for (auto [scene, assignments, grid, frames] : std::initializer_list<Case>{
           {"alps",
            {{"noise.speed", "7"}},
            {{131, 67, 1}, {-1'000'000'000'007, 55, 0, 0}, 0},
            12'345},
           {"field",
            {{"noise.period", "50,40,30,0"}, {"noise.frequency", "0.05"}, {"noise.warp", "1"}},
            {{33, 35, 9}, {-7, 8, 999'999'999'999'999, 0}, 0},
            36'288'001},
           // The library and the export cut this into different bands.
           {"field", {{"noise.octaves", "1"}}, {{1100, 1001, 2}, {3, -4, 5, 0}, 0}, 1}}) {
    grid.time = frames / 60.0;
    const std::string options = formatted("--size {} --origin {} --frames {}", join(grid.size, "x"),
                                          join(grid.origin, ","), frames);
    EXPECT_TRUE(bytes_of(fill(load(library, scene, assignments), grid)) ==
                exported(scene, assignments, options))
        << scene << " " << options;
  }
}

TEST_P(Library, KnowsTheGridThatASceneShows) {
  const Assignments small{{"terrain.resolution", "64"}};
  const SceneHandle scene = load(open_library(GetParam()), "terrain", small);
  spindrift_grid grid{};
  check(spindrift_scene_grid(scene.get(), 10, &grid));
  EXPECT_NE(grid.origin[1], 0) << "the flight has not moved";
  EXPECT_TRUE(bytes_of(fill(scene, grid)) == exported("terrain", small, "--frames 600"));
}

TEST_P(Library, MovesParticlesAsExportDoesHoweverTheTimeIsCut) {
  const BackendHandle library = open_library(GetParam());
  const Assignments few{{"particles.count", "1001"}};
  for (const char* name : {"fountain", "grains"}) {
    const std::string expected = exported(name, few, "--frames 12");
    const SceneHandle scene = load(library, name, few);
    for (const std::vector<double>& steps : {std::vector{0.2}, {0.013, 0.0, 0.1, 0.087}}) {
      check(spindrift_particles_restart(scene.get()));
      for (const double seconds : steps) {
        check(spindrift_particles_step(scene.get(), seconds));
        read_particles(scene);
      }
      std::string positions;
      for (const auto& particle : read_particles(scene)) positions += bytes_of(particle.position);
      EXPECT_TRUE(positions == expected) << name << " in " << steps.size() << " steps";
    }
  }
}

TEST_P(Library, SamplesWhatTheGridHoldsAndTheCpuSamples) {
  const spindrift_grid grid{{19, 7, 3}, {1'000'000'000, -300, 11, 0}, 2.5};
  std::vector<glm::vec4> places(19 * 7 * 3);
  for (int i = 0; i < std::ssize(places); ++i) places[i] = {i % 19, i / 19 % 7, i / (19 * 7), 0};
  spindrift_points points = scattered(places);
  std::ranges::copy(grid.origin, points.origin);
  points.time = grid.time;

  const SceneHandle scene = load(open_library(GetParam()), "alps");
  const Sampled found = sample(scene, points);
  EXPECT_LT(largest_difference(found.values, fill(scene, grid)), 2e-5);
  if (GetParam() == BackendKind::cpu) return;
  const Sampled expected = sample(load(open_library(BackendKind::cpu), "alps"), points);
  for (std::size_t i = 0; i < places.size(); ++i) {
    ASSERT_LT(glm::distance(found.gradients[i], expected.gradients[i]), 2e-4) << i;
  }
}

TEST_P(Library, ServesManyThreadsOnOneSceneAndOnTheirOwn) {
  const BackendHandle common = open_library(GetParam());
  const SceneHandle shared = load(common, "field");
  const auto grid_for = [](std::uint32_t i) {
    return spindrift_grid{{9 + i, 33, 2}, {i, 0, 0, 0}, 0};
  };
  std::vector<std::future<void>> threads;
  threads.reserve(4);
  for (std::uint32_t i = 0; i < 4; ++i) {
    threads.push_back(std::async([&, i, expected = fill(shared, grid_for(i))] {
      EXPECT_EQ(fill(shared, grid_for(i)), expected);
      const BackendHandle separate = i % 2 == 0 ? open_library(GetParam()) : nullptr;
      const SceneHandle own = load(separate ? separate : common, "field");
      const std::string key = formatted("thread.{}", i);
      for (int round = 0; round < 20; ++round) {
        const spindrift_status status = spindrift_set(shared.get(), key.c_str(), "1");
        check(spindrift_set(shared.get(), "noise.seed", "0"));
        EXPECT_EQ(fill(shared, grid_for(i)), expected);
        EXPECT_EQ(fill(own, grid_for(i)), expected);
        EXPECT_TRUE(refused(status, key));
      }
    }));
  }
  for (std::future<void>& thread : threads) thread.get();
}

TEST_F(LibraryOnTheCpu, SamplesMorePointsThanOneRoundTakesAndSomeThatAreNotNumbers) {
  const SceneHandle scene =
      load(library, "field", {{"noise.octaves", "1"}, {"noise.hash", "classic"}});
  std::vector<glm::vec4> places = random_points((1 << 20) + 7, 900);
  const Sampled expected = sample(scene, scattered(std::span(places).last(20)));
  places[places.size() - 21] = {std::nanf(""), INFINITY, -1e30F, 0};
  const Sampled found = sample(scene, scattered(places));
  EXPECT_EQ(bytes_of(std::span(found.values).last(20)), bytes_of(expected.values));
  EXPECT_EQ(bytes_of(std::span(found.gradients).last(20)), bytes_of(expected.gradients));
}

TEST_F(LibraryOnTheCpu, KeepsParticlesAsTheirCountGrowsPastOneSlab) {
  const SceneHandle scene = load(library, "flow", {{"particles.count", "100"}});
  check(spindrift_particles_step(scene.get(), 0.5));
  const auto before = read_particles(scene);
  check(spindrift_set(scene.get(), "particles.count", "8193K"));
  const auto after = read_particles(scene);
  ASSERT_EQ(after.size(), 8193 << 10);
  EXPECT_EQ(bytes_of(std::span(after).first(100)), bytes_of(before));
  EXPECT_NE(after.back().position[0], 0);
  EXPECT_NE(after.back().position[0], after[1023].position[0]);
}

TEST_F(LibraryOnTheCpu, AllocatesNothingOnceItIsWarm) {
  SKIP_ON_WINDOWS("the count cannot see into a DLL");
  const SceneHandle scene = load(library, "alps");
  const SceneHandle flow = load(library, "flow", {{"particles.count", "256"}});
  const std::vector<glm::vec4> place = random_points(1, 9);
  const spindrift_points points = scattered(place);
  const spindrift_grid grid{{16, 16, 16}, {}, 1};
  Samples values(4096);
  Samples gradient(4);
  const std::array outputs{into(values), into(gradient)};
  std::array<std::size_t, 2> counted{};
  for (std::size_t& count : counted) {
    const std::size_t before = allocations();
    check(spindrift_fill(scene.get(), &grid, &outputs[0]));
    check(spindrift_sample(scene.get(), &points, &outputs[0], &outputs[1]));
    check(spindrift_particles_step(flow.get(), 0.02));
    check(spindrift_particles_read(flow.get(), &outputs[0]));
    count = allocations() - before;
  }
  EXPECT_GT(counted[0], 0) << "the count misses the library's allocations";
  EXPECT_EQ(counted[1], 0);
}

TEST_F(LibraryOnTheCpu, ListsEveryParameterAndTakesBackWhatItGives) {
  for (const char* name : {"alps", "cumulus", "atlas", "galaxy", "beads"}) {
    const SceneHandle scene = load(library, name);
    spindrift_scene_info info{};
    check(spindrift_scene_describe(scene.get(), &info));
    ASSERT_GT(info.parameter_count, 20);
    spindrift_parameter_info parameter{};
    for (std::size_t i = 0; i < info.parameter_count; ++i) {
      check(spindrift_parameter_describe(scene.get(), i, &parameter));
      std::array<char, 128> text{};
      check(spindrift_get(scene.get(), parameter.key, text.data(), text.size()));
      EXPECT_EQ(spindrift_set(scene.get(), parameter.key, text.data()), SPINDRIFT_OK);
      if (std::string_view(parameter.allowed).contains("UTF-8")) continue;
      const bool is_reference = std::string_view(parameter.allowed).contains("names");
      EXPECT_TRUE(refused(spindrift_set(scene.get(), parameter.key, "?"),
                          is_reference ? parameter.key : parameter.allowed));
    }
    EXPECT_TRUE(refused(spindrift_parameter_describe(scene.get(), info.parameter_count, &parameter),
                        "index"));
  }
}

TEST_F(LibraryOnTheCpu, OpensOnlyWhatExists) {
  spindrift_backend* backend = library.get();
  EXPECT_TRUE(refused(spindrift_backend_open("vulkan", 0, 0, &backend), "auto, cuda, opencl"));
  EXPECT_EQ(backend, nullptr);
  EXPECT_TRUE(refused(spindrift_backend_open(nullptr, 0, 0, &backend), "name is null"));
  EXPECT_TRUE(refused(spindrift_backend_open("cpu", 0, 0, nullptr), "null"));
  EXPECT_TRUE(refused(spindrift_backend_open("cpu:1", 0, 0, &backend), "no device 1"));
  EXPECT_TRUE(refused(spindrift_backend_open("cpu:x", 0, 0, &backend), "whole number"));
  EXPECT_TRUE(refused(spindrift_backend_open("cpu", -1, 0, &backend), "threads"));
  EXPECT_TRUE(refused(spindrift_backend_open("cpu", 0, 4, &backend), "flags"));
  EXPECT_TRUE(refused(spindrift_backend_open("cpu", 0, SPINDRIFT_USE_GL, &backend), "current"));
  for (const char* name : {"auto", "cuda"}) {
    const spindrift_status status = spindrift_backend_open(name, 0, 0, &backend);
    const BackendHandle opened(backend);
    EXPECT_EQ(status, opened || name[0] == 'a' ? SPINDRIFT_OK : SPINDRIFT_UNAVAILABLE);
    if (!opened) continue;
    EXPECT_NE(fill(load(opened, "field"), {{1, 1, 1}, {1, 2, 3, 0}, 0})[0], 0);
  }

  spindrift_scene* scene = nullptr;
  EXPECT_TRUE(refused(spindrift_scene_load(nullptr, "alps", &scene), "backend is null"));
  EXPECT_TRUE(refused(spindrift_scene_load(library.get(), "alp", &scene), "alps, antennae"));
  EXPECT_TRUE(refused(spindrift_scene_load(library.get(), "no.toml", &scene), "No such file"));
  EXPECT_TRUE(refused(spindrift_scene_parse(library.get(), "\n[noise", &scene), "line 2"));
  EXPECT_EQ(spindrift_scene_close(scene), SPINDRIFT_OK);

  const Folder folder;
  write_file(folder / "mine.toml", "scene = 'field'\nnoise.seed = 5");
  const spindrift_grid grid{{8, 8, 1}, {}, 0};
  EXPECT_EQ(fill(load(library, (folder / "mine.toml").string().c_str()), grid),
            fill(load(library, "field", {{"noise.seed", "5"}}), grid));
}

TEST_F(LibraryOnTheCpu, RefusesBadCallsAndNeitherWritesNorPrints) {
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  const SceneHandle field = load(library, "field");
  const SceneHandle flow = load(library, "flow");
  Samples memory(64, 9);
  float* const start = memory.data();
  const spindrift_output all = into(memory);
  const auto fills = [&](spindrift_grid grid, spindrift_output output) {
    return spindrift_fill(field.get(), &grid, &output);
  };
  const spindrift_grid fitting{{8, 8, 1}, {}, 0};
  EXPECT_TRUE(refused(fills({{13, 5, 1}, {}, 0}, all), "room for 256 bytes"));
  EXPECT_TRUE(refused(fills({{1 << 16, 1 << 16, 1}, {}, 0}, all), "needs 4294967296"));
  EXPECT_TRUE(refused(fills({{8, 8, 0}, {}, 0}, all), "size cannot be 0"));
  EXPECT_TRUE(refused(fills({{~0U, ~0U, ~0U}, {}, 0}, all), "1 to 131072"));
  EXPECT_TRUE(refused(fills({{8, 8, 1}, {INT64_MIN}, 0}, all), "origin"));
  EXPECT_TRUE(refused(fills({{8, 8, 1}, {}, NAN}, all), "time cannot be nan"));
  EXPECT_TRUE(refused(fills(fitting, {}), "either memory"));
  EXPECT_TRUE(refused(fills(fitting, {start, 256, nullptr, SIZE_MAX - 3}), "room for 0"));
  EXPECT_TRUE(refused(fills({{1, 1, 1}, {}, 0}, {start, 256, nullptr, 2}), "multiples of 4"));
  EXPECT_TRUE(refused(spindrift_fill(nullptr, &fitting, &all), "scene is null"));
  EXPECT_TRUE(refused(spindrift_fill(field.get(), nullptr, &all), "grid is null"));
  EXPECT_TRUE(refused(spindrift_fill(field.get(), &fitting, nullptr), "values is null"));
  EXPECT_TRUE(refused(spindrift_fill(flow.get(), &fitting, &all), "no noise"));

  const float x = 1;
  const auto samples = [&](spindrift_points points, const spindrift_output* gradients = nullptr) {
    return spindrift_sample(field.get(), &points, &all, gradients);
  };
  EXPECT_EQ(samples({}), SPINDRIFT_OK);
  EXPECT_TRUE(refused(samples({1, {}, 0, {}, 0}), "axes[0] is null"));
  EXPECT_TRUE(refused(samples({1, {&x, nullptr, &x}, 0, {}, 0}), "axes[1] is null"));
  EXPECT_TRUE(refused(samples({1, {&x}, 3, {}, 0}), "stride"));
  EXPECT_TRUE(refused(samples({SIZE_MAX / 4 + 2, {&x}, 0, {}, 0}), "count"));
  EXPECT_TRUE(refused(samples({2, {start + 1}, 0, {}, 0}), "overlap"));
  EXPECT_TRUE(refused(samples({1, {&x}, 0, {}, 0}, &all), "overlap"));

  EXPECT_TRUE(refused(spindrift_particles_read(flow.get(), &all), "needs 1048576 times 16"));
  EXPECT_TRUE(refused(spindrift_particles_read(field.get(), &all), "no particles"));
  EXPECT_TRUE(refused(spindrift_particles_step(flow.get(), -1), "0 to 3600"));
  EXPECT_THAT(memory, testing::Each(9));

  std::array<char, 6> text{};
  double number = 17;
  EXPECT_TRUE(refused(spindrift_get(field.get(), "noise.kind", text.data(), 6), "needs 7"));
  EXPECT_TRUE(refused(spindrift_get_numbers(field.get(), "noise.offset", &number, 1), "needs 4"));
  EXPECT_TRUE(
      refused(spindrift_get_numbers(field.get(), "noise.kind", &number, 1), "not a number"));
  EXPECT_TRUE(refused(spindrift_set_numbers(field.get(), "noise.octaves", &number, 1), "1 to 16"));
  EXPECT_TRUE(refused(spindrift_set(field.get(), nullptr, "1"), "key is null"));
  EXPECT_EQ(fill(field, fitting), fill(load(library, "field"), fitting));
  EXPECT_EQ(testing::internal::GetCapturedStdout() + testing::internal::GetCapturedStderr(), "");
}

}  // namespace
}  // namespace spindrift::test
