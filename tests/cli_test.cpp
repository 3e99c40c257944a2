#include <csignal>
#include <nlohmann/json.hpp>

#include "core/format.h"
#include "support/backends.h"
#include "support/commands.h"

namespace spindrift::test {
namespace {

using testing::HasSubstr;
using Json = nlohmann::json;

constexpr const char* tiny_flow = "flow --headless --size 96x64 --set particles.count=9K ";

using CommandLine = RunsCommands;

TEST_F(CommandLine, RefusesBadInputInOneLineBeforeAnyWork) {
  write_file(folder / "bad.toml", "scene = 'field'\n[noise\n");
  write_file(folder / "kept.csv", "kept");
  const Folder elsewhere;
  write_file(elsewhere / "big.toml", std::string(1 << 20, '#'));
  for (const auto& [arguments, words] : std::initializer_list<std::pair<std::string, std::string>>{
           {"--set noise.octavs=3", "it has noise."},
           {"field --set noise.octaves=17", "from 1 to 16"},
           {"field --set noise.kind=pink", "perlin, simplex"},
           {"flw", "fjords, flow"},
           {"bad.toml", "bad.toml, line 2"},
           {"missing.toml", "No such file"},
           {(elsewhere / "big.toml").generic_string(), "over the limit"},
           {"--backend vulkan", "auto, cuda, opencl, gl, cpu"},
           {"--size 10", "WxH"},
           {"--frames 0", "from 1"},
           {"--sizes 3", "--size"},
           {"--screenshot no/such/a.png", "cannot write no/such/a.png"},
           {"--screenshot bad.toml", "must end in .png"},
           {"--backend cpu --device 1", "no device 1"}}) {
    const Process::Result result = run(arguments + " --headless --record kept.csv");
    EXPECT_EQ(result.status, 2) << arguments;
    EXPECT_THAT(result.err, HasSubstr(words));
    EXPECT_EQ(std::ranges::count(result.err, '\n'), 1) << result.err;
    EXPECT_EQ(result.out, "");
  }
  EXPECT_THAT(folder.names(), testing::ElementsAre("bad.toml", "kept.csv"));
  EXPECT_EQ(folder.read("kept.csv"), "kept");
}

TEST_F(CommandLine, RefusesAnExportThatCannotWork) {
  for (const char* arguments :
       {"field", "field -o a.txt", "field -o .", "field -o a.npy --size 0",
        "field -o a.npy --size 99999x99999x99999", "field -o a.npy --origin x", "flow -o a.r16",
        "grains -o a.vf", "field -o a.ply", "flow -o a.vf --size 4x4", "flow -o a.npy --size 9",
        "flow -o a.mp4 --fps 0", "flow -o no/a.mp4", "clouds -o a.png",
        "field -o a.exr --normals opengl", "field -o a.png --normals up",
        "flow -o a.fga --size 129"}) {
    EXPECT_EQ(run(std::string("export ") + arguments).status, 2) << arguments;
  }
  EXPECT_THAT(folder.names(), testing::IsEmpty());
}

TEST_F(CommandLine, PointsToHeadlessWhenThereIsNoDisplay) {
  SKIP_ON_WINDOWS("it always has a display");
  const Process::Result result = run("");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, testing::AllOf(HasSubstr("no display"), HasSubstr("--headless")));
}

TEST_F(CommandLine, ListsEachBackendAndNeverSwitchesSilently) {
  const Json list = Json::parse(run("backends --json").out)["backends"];
  ASSERT_EQ(list.size(), backend_kinds.size());
  for (const Json& entry : list) {
    const std::string name = entry["name"];
    const Process::Result result = run(tiny_flow + ("--frames 2 --backend " + name));
    EXPECT_EQ(result.status, entry["available"] ? 0 : 1) << result.err;
    EXPECT_THAT(entry["available"] ? result.out : result.err, HasSubstr(name));
    EXPECT_NE(entry[entry["available"] ? "device" : "reason"], "");
  }
}

TEST_F(CommandLine, PrintsParametersThatLoadBack) {
  const std::string text = run("params field --set noise.seed=42 --set noise.gain=0.1").out;
  EXPECT_THAT(text, testing::AllOf(HasSubstr("\nseed = 42\n"), HasSubstr("\ngain = 0.1\n")));
  write_file(folder / "a.toml", text);
  EXPECT_EQ(run("params a.toml").out, text);
}

TEST_F(CommandLine, RecordsEveryFrameWithItsMetadata) {
  ASSERT_EQ(run(tiny_flow + std::string("--frames 25 --record a.csv --transfer copy")).status, 0);
  const std::vector<Row> rows = read_rows(folder.read("a.csv"));
  ASSERT_EQ(rows.size(), 25);
  double elapsed_ms = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto number = [&](const char* column) { return std::stod(rows[i].at(column)); };
    EXPECT_EQ(number("frame"), i);
    EXPECT_NEAR(number("time_s") * 1000, elapsed_ms, 0.01);
    EXPECT_NEAR(number("cpu_ms") + number("present_ms"), number("frame_ms"), 0.001);
    EXPECT_GT(number("compute_ms"), 0);
    EXPECT_GT(number("render_ms"), 0);
    EXPECT_EQ(number("items"), 9 * 1024);
    EXPECT_EQ(rows[i].at("transfer"), "copy");
    elapsed_ms += number("frame_ms");
  }
  const Json meta = Json::parse(folder.read("a.meta.json"));
  EXPECT_EQ(meta["spindrift"], SPINDRIFT_VERSION);
  EXPECT_EQ(meta["parameters"]["particles.count"], 9 * 1024);
  EXPECT_EQ(meta["backends"][0]["name"], rows[0].at("backend"));
}

TEST_F(CommandLine, LeavesAReadableRecordingHoweverItEnds) {
  for (const auto& [signal, status] :
       {std::pair{SIGKILL, -SIGKILL}, {SIGINT, 1}, {SIGTERM, 1}, {SIGHUP, 1}}) {
    std::filesystem::remove(folder / "a.csv");
    Process app(folder,
                formatted("spindrift {} --frames 1G --record a.csv --screenshot a.png", tiny_flow));
    ASSERT_TRUE(eventually([&] { return read_rows(folder.read("a.csv")).size() > 3; }));
    app.send(signal);
    EXPECT_EQ(app.wait().status, status);
    EXPECT_THAT(folder.names(), testing::ElementsAre("a.csv", "a.meta.json"));
    EXPECT_TRUE(folder.read("a.csv").ends_with('\n'));
    EXPECT_TRUE(Json::accept(folder.read("a.meta.json")));
  }
}

TEST_F(CommandLine, RepeatsARunExactly) {
  for (const char* rest :
       {"9 --screenshot a.png", "9 --screenshot b.png --transfer copy", "10 --screenshot c.png"}) {
    ASSERT_EQ(run(formatted("{} --frames {}", tiny_flow, rest)).status, 0);
  }
  EXPECT_EQ(read_png(folder / "a.png").size, glm::ivec2(96, 64));
  EXPECT_TRUE(folder.read("a.png") == folder.read("b.png"));
  EXPECT_FALSE(folder.read("a.png") == folder.read("c.png"));
}

TEST_F(CommandLine, DrawsNoBallAroundACameraThatIsInsideIt) {
  const auto picture = [&](const char* radius) {
    EXPECT_EQ(run(formatted("grains --headless --size 48x32 --frames 1 --screenshot a.png "
                            "--set particles.count=1 --set ball.position=0 --set ball.radius={} "
                            "--set camera.height=0 --set camera.distance=0.3",
                            radius))
                  .status,
              0);
    return read_png(folder / "a.png").bytes;
  };
  // It still casts its shadow, so nothing is brighter than without it.
  EXPECT_LE(std::ranges::max(picture("0.5")), std::ranges::max(picture("0")));
}

TEST_F(CommandLine, ExportsWhatIsOnScreen) {
  const std::string scene =
      "field --frames 30 --set field.resolution=64 --set noise.frequency=0.05 --set noise.speed=40 "
      "--set field.palette=grey --set field.contrast=1 ";
  ASSERT_EQ(run(scene + "--headless --size 64x64 --screenshot a.png").status, 0);
  ASSERT_EQ(run("export " + scene + "-o a.npy --backend cpu").status, 0);

  const Image picture = read_png(folder / "a.png");
  const std::string file = folder.read("a.npy");
  std::array<std::array<float, 64>, 64> samples{};
  ASSERT_EQ(file.size(), 128 + sizeof samples);
  std::memcpy(samples.data(), &file[128], sizeof samples);
  for (std::size_t i = 0; i < 64 * std::size_t{64}; ++i) {
    const double light = std::pow(samples.at(63 - i / 64).at(i % 64) * 0.5 + 0.5, 2);
    ASSERT_NEAR(picture.bytes[3 * i], 255 * (1.055 * std::pow(light, 1 / 2.4) - 0.055), 2.5) << i;
  }
}

TEST_F(CommandLine, CutsNoPeakOffAHeightmapUnlessLevelsAreChosen) {
  const std::string tall =
      "field -o a.r16 --size 33 --set noise.kind=constant --set noise.value=0.5 "
      "--set layer2.kind=constant --set layer2.strength=1 --set layer2.value=1 ";
  const Process::Result refused = try_export(tall);
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("set output.levels"));
  EXPECT_THAT(folder.names(), testing::IsEmpty());
  EXPECT_THAT(save(tall + "--set output.levels=-3,3"), testing::Not(HasSubstr("clamped")));
}

TEST_F(CommandLine, CutsNoPeakOffAPackedLayer) {
  const std::string tall =
      "field --size 33 --set output.levels=-4,4 --set layer2.kind=constant --set layer2.value=1 "
      "--set layer2.remap_to=0,2 --set layer2.clamp=-2,2 ";
  EXPECT_THAT(try_export(tall + "--pack 1,2 -o a.png").err, HasSubstr("layer 2's"));
  EXPECT_THAT(folder.names(), testing::IsEmpty());
  save(tall + "--pack 1,all -o a.png");
  save(tall + "--pack 1,2 -o a.npy");
}

TEST_F(CommandLine, ExportsOnTheCpuWithoutAnyOpenGl) {
  const Process::Result result =
      Process(folder,
              "__EGL_VENDOR_LIBRARY_FILENAMES=/dev/null spindrift export terrain -o a.r16 "
              "--size 33 --backend cpu --set output.levels=-0.01,0.01")
          .wait();
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, HasSubstr("were clamped"));
  EXPECT_EQ(folder.read("a.r16").size(), 33 * 33 * 2);
}

TEST_F(CommandLine, Verifies) {
  const Process::Result result = run("verify");
  EXPECT_EQ(result.status, 0) << result.out << result.err;
  EXPECT_THAT(result.out, HasSubstr("is the reference"));
}

TEST_F(CommandLine, RefusesACountThatIsOverItsMemoryLimitBeforeAllocating) {
  const auto [status, out, err] = Process(folder,
                                          "prlimit --as=1500000000 spindrift export flow -o a.npy "
                                          "--backend cpu --threads 1 --set particles.count=100M")
                                      .wait();
  EXPECT_EQ(status, 1);
  EXPECT_THAT(err, testing::ContainsRegex("100M particles do not fit .* [0-9]+M would"));
}

TEST_F(CommandLine, RefusesToGoWithoutAScenesKernelUnasked) {
  write_file(folder / "a.toml",
             "scene = 'field'\nfield.resolution = 16\n[kernel]\nfile = 'mine.h'\nk = 1");
  for (const std::string command :
       {"export a.toml -o a.npy", "a.toml --headless --frames 1 --size 9x9",
        "bench a.toml --frames 1 --rounds 1 --size 9x9"}) {
    const Process::Result result = run(command + " --backend cpu");
    EXPECT_EQ(result.status, 2) << command;
    EXPECT_THAT(result.err, testing::ContainsRegex("mine.h.*--kernel FILE.*--no-kernel"));
    EXPECT_EQ(run(command + " --backend cpu --no-kernel").status, 0) << command;
  }
  EXPECT_THAT(run("params a.toml").out, testing::EndsWith("file = \"mine.h\"\nk = 1\n"));
}

TEST_F(CommandLine, RunsOnOpenClWithSmallWorkGroups) {
  if (!is_required(BackendKind::opencl) &&
      run("backends --backend opencl").out.contains("unavailable"))
    GTEST_SKIP() << "OpenCL is unavailable";
  for (const char* scene : {"field --set field.resolution=100", "flow --set particles.count=1000",
                            "beads --set particles.count=1000"}) {
    const std::string command = formatted("export {} --frames 3 --backend", scene);
    const Process::Result result =
        Process(folder,
                formatted("POCL_MAX_WORK_GROUP_SIZE=64 spindrift {} opencl -o a.npy", command))
            .wait();
    ASSERT_EQ(result.status, 0) << result.err;
    ASSERT_EQ(run(command + " cpu -o b.npy").status, 0);
    EXPECT_TRUE(folder.read("a.npy") == folder.read("b.npy")) << scene;
  }
}

}  // namespace
}  // namespace spindrift::test
