#include <nlohmann/json.hpp>
#include <thread>

#include "core/format.h"
#include "simulations/catalog.h"
#include "support/backends.h"
#include "support/process.h"
#include "support/tampered_backend.h"
#include "timing/comparison/results.h"

namespace spindrift::test {
namespace {

using testing::HasSubstr;

Workload tiny(const std::string& scene) {
  Workload workload{scene, load_scene(scene)};
  workload.settings.assign(scene == "field" ? "field.resolution=100" : "particles.count=3000");
  return workload;
}

class Comparisons : public OnEachBackend {
 protected:
  // The backend under test goes by another name, so that even `cpu` has the real one to face.
  Comparison run(const Workload& workload, const std::function<void(TamperedBackend&)>& tamper) {
    const auto open = [&](BackendKind kind) -> std::unique_ptr<Backend> {
      if (kind == BackendKind::cpu) return open_backend(kind, {});
      auto tampered = std::make_unique<TamperedBackend>(open_backend(GetParam(), {}));
      tamper(*tampered);
      return tampered;
    };
    const auto watch = [&](double /*done*/, BackendKind /*turn*/) { return true; };
    return ComparisonRunner(std::array{BackendKind::gl, BackendKind::cpu}, open, rules)
        .run(workload, watch)
        .value();
  }

  Rules rules{.size = {96, 64}, .rounds = 2, .frames = 3, .seconds = 60};
};
TEST_ON_EACH_BACKEND(Comparisons);

TEST_P(Comparisons, PassRightOutputAndTimeEachRoundAndKernel) {
  for (const char* scene : {"field", "flow", "grains"}) {
    const Comparison comparison = run(tiny(scene), [](TamperedBackend&) {});
    for (const Entry& entry : comparison.entries) {
      EXPECT_EQ(entry.remark(), "") << scene;
      EXPECT_EQ(entry.rounds.size(), 2);
      EXPECT_EQ(entry.frames, 6);
      EXPECT_GT(entry.typical().compute_ms, 0);
      EXPECT_FALSE(entry.kernels.empty());
    }
  }
}

TEST_P(Comparisons, PassAFlowWhosePixelsOverflow) {
  rules = {.size = {300, 200}, .rounds = 1, .frames = 1, .seconds = 60};
  Workload dense = tiny("flow");
  for (const char* assignment : {"particles.count=300K", "emitter.radius=0.3", "light.exposure=6"})
    dense.settings.assign(assignment);
  EXPECT_EQ(run(dense, [](TamperedBackend&) {}).entries[0].remark(), "");
}

TEST_P(Comparisons, GiveNoTimeToABackendThatSkipsWork) {
  for (const char* scene : {"field", "flow"}) {
    const Comparison comparison = run(tiny(scene), [](TamperedBackend& lazy) {
      lazy.before_launch = [](KernelId id, Launch& launch) {
        if (id.path().ends_with("flow.h") || id.path().ends_with("grid.h"))
          launch.extent.x -= launch.extent.x / 20;
      };
    });
    EXPECT_EQ(comparison.entries[0].agreement, Agreement::different) << scene;
    EXPECT_FALSE(comparison.entries[0].timed());
    EXPECT_EQ(comparison.fastest(&FrameTimes::frame_ms), &comparison.entries[1]);
  }
}

TEST_P(Comparisons, CutASlowBackendShortAndSaySo) {
  rules.frames = 1000;
  rules.seconds = 0.2;
  const Comparison comparison = run(tiny("flow"), [](TamperedBackend& slow) {
    slow.before_launch = [](KernelId, Launch&) {
      std::this_thread::sleep_for(std::chrono::milliseconds(250));
    };
  });
  EXPECT_EQ(comparison.entries[0].remark(), "cut short after 1 frame");
  EXPECT_GE(comparison.entries[0].typical().frame_ms, 250);
  EXPECT_THAT(comparison.verdicts(), testing::Contains(HasSubstr("in one round")));
}

TEST_P(Comparisons, GoOnWithoutABackendThatLacksTheMemory) {
  const Comparison comparison =
      run(tiny("flow"), [](TamperedBackend& cramped) { cramped.memory = 1000; });
  EXPECT_THAT(comparison_text(comparison), HasSubstr("do not fit"));
  EXPECT_TRUE(comparison.entries[1].timed());
}

using Benchmarking = WithGl;

TEST_F(Benchmarking, InterleavesRoundsAndStopsWhenAsked) {
  ComparisonRunner runner(std::array{BackendKind::gl, BackendKind::cpu},
                          [](BackendKind kind) { return open_backend(kind, {}); },
                          {.size = {32, 32}, .rounds = 3, .frames = 1, .seconds = 60});
  std::map<double, std::string_view> turns;
  ASSERT_TRUE(runner.run(tiny("field"), [&](double done, BackendKind turn) {
    turns[done] = name_of(turn);
    return true;
  }));
  std::string order;
  for (const auto& [done, name] : turns) order += formatted("{} ", name);
  EXPECT_EQ(order, "gl cpu cpu gl gl cpu ");
  EXPECT_FALSE(runner.run(tiny("field"), [](double done, BackendKind) { return done < 0.3; }));
}

TEST(Comparison, NamesAWinnerOnlyIfItLedInEveryRound) {
  Comparison comparison{tiny("flow"), {1, 1}};
  comparison.entries = {Entry(BackendKind::cuda), Entry(BackendKind::gl)};
  comparison.entries[0].rounds = {{.frame_ms = 4, .compute_ms = 1},
                                  {.frame_ms = 4, .compute_ms = 2}};
  comparison.entries[1].rounds = {{.frame_ms = 1, .compute_ms = 1.5},
                                  {.frame_ms = 3, .compute_ms = 3}};
  EXPECT_THAT(comparison.verdicts(),
              testing::ElementsAre("gl has the fastest frames, 2.00x as fast as cuda.",
                                   "cuda and gl have the fastest kernels, within their spread."));
  EXPECT_EQ(comparison.entries[1].spread(), 0.5);
}

TEST(Comparison, RoundsACountThatIsNoWholeNumberOfMillions) {
  Comparison comparison{{"clouds", load_scene("clouds")}, {20, 10}};
  for (const auto& [items, count] :
       {std::pair{32'768'000, "31.2M"}, {16 << 20, "16M"}, {3072, "3K"}}) {
    comparison.items = items;
    EXPECT_EQ(comparison.work(), formatted("{} voxels at 20x10", count));
  }
}

TEST(BenchCommand, SweepsAndWritesJsonAndAPage) {
  SKIP_ON_WINDOWS("a file's name cannot hold <");
  const Folder folder;
  write_file(folder / "<i>.toml", "scene = 'flow'");
  const auto [status, out, err] =
      Process(folder,
              "spindrift bench '<i>.toml' --backend cpu --size 64x48 --frames 2 --rounds 2 "
              "--sweep particles.count=1K,4K --json a.json --html a.html")
          .wait();
  ASSERT_EQ(status, 0) << err;
  EXPECT_THAT(out, testing::ContainsRegex(
                       "particles.count +cpu +Growth\n +1K +[0-9.]+ +-\n +4K +[0-9.]+ +[0-9.]+x"));
  const auto results = nlohmann::json::parse(folder.read("a.json")).at("results");
  ASSERT_EQ(results.size(), 2);
  EXPECT_EQ(results[1]["scene"], "<i>.toml");
  EXPECT_EQ(results[1]["backend"], "cpu");
  EXPECT_EQ(results[1]["transfer"], "copy");
  EXPECT_EQ(results[1]["items"], 4096);
  EXPECT_GT(results[1]["frame_ms"], results[1]["compute_ms"]);
  EXPECT_THAT(folder.read("a.html"),
              testing::AllOf(HasSubstr("&#60;i&#62;.toml"), testing::Not(HasSubstr("<i>.toml"))));
}

TEST(BenchCommand, RefusesBadInputBeforeAnyWork) {
  const Folder folder;
  for (const auto& [arguments, words] : {std::pair{"flow --sweep particles.count", "KEY=A,B,C"},
                                         {"flow --sweep noise.octaves=1,99", "from 1 to 6"},
                                         {"flow field --set particles.count=9", "particles.count"},
                                         {"--seconds 0", "--seconds"},
                                         {"--json mine.toml", "must end in .json"}}) {
    const auto [status, out, err] =
        Process(folder, std::string("spindrift bench ") + arguments).wait();
    EXPECT_EQ(status, 2) << arguments;
    EXPECT_EQ(out, "");
    EXPECT_THAT(err, HasSubstr(words));
  }
}

}  // namespace
}  // namespace spindrift::test
