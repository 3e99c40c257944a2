// Positions, fields and videos, from the command line.

#include "core/format.h"
#include "core/text.h"
#include "simulations/catalog.h"
#include "simulations/flow/flow.h"
#include "support/backends.h"
#include "support/bytes.h"
#include "support/process.h"

namespace spindrift::test {
namespace {

using Vectors = std::vector<glm::vec3>;

class ParticleExports : public testing::Test {
 protected:
  void run(const std::string& arguments) {
    const Process::Result result = Process(folder, "spindrift " + arguments).wait();
    ASSERT_EQ(result.status, 0) << result.err;
  }

  // What the eclipse preset's field is, half a second in.
  glm::vec3 velocity_at(glm::vec3 position) {
    const Settings settings = load_scene("eclipse");
    const VectorField field = type_of(settings).make()->field(settings, fixed_step * 30);
    return field(*cpu, std::array{position}).front();
  }

  Folder folder;
  std::unique_ptr<Backend> cpu = open_backend(BackendKind::cpu, {});
};

TEST_F(ParticleExports, HoldEveryPositionInOrder) {
  for (const char* scene : {"flow", "grains"}) {
    Settings settings = load_scene(scene);
    settings.assign("particles.count=1003");
    const auto system = type_of(settings).make();
    system->configure(*cpu, settings);
    for (int frame = 0; frame < 21; ++frame) system->advance(fixed_step);
    Vectors expected;
    read_positions(*system, *cpu, [&](auto piece) { expected.assign(piece.begin(), piece.end()); });

    for (const char* name : {"a.npy", "a.PLY"}) {
      run(formatted("export {} -o {} --frames 21 --set particles.count=1003 --backend cpu", scene,
                    name));
    }
    const std::string npy = folder.read("a.npy");
    EXPECT_THAT(npy.substr(0, 128), testing::HasSubstr("'shape': (1003, 3)"));
    EXPECT_EQ(elements_of<glm::vec3>(npy.substr(128)), expected);
    const std::string ply = folder.read("a.PLY");
    EXPECT_THAT(ply,
                testing::StartsWith("ply\nformat binary_little_endian 1.0\nelement vertex 1003\n"));
    EXPECT_EQ(elements_of<glm::vec3>(ply.substr(ply.find("end_header\n") + 11)), expected);
  }
}

// The last cell along x, the first along y and the second along z is centred on (0.75, -0.5, 0).
constexpr const char* field_options = " --size 4x2x3 --reach 1 --frames 30 --backend cpu";
constexpr std::size_t that_cell = 3 + 4 * 2;

TEST_F(ParticleExports, WriteAFieldInUnitysAxes) {
  run(std::string("export eclipse -o a.vf") + field_options);
  const std::string file = folder.read("a.vf");
  EXPECT_EQ(file.substr(0, 10), std::string("VF_V\4\0\2\0\3\0", 10));
  const Vectors vectors = elements_of<glm::vec3>(file.substr(10));
  ASSERT_EQ(vectors.size(), 24);
  EXPECT_EQ(vectors[that_cell], velocity_at({0.75, -0.5, 0}) * glm::vec3(1, 1, -1));
  EXPECT_EQ(vectors[0], velocity_at({-0.75, -0.5, 2.0 / 3}) * glm::vec3(1, 1, -1));
  EXPECT_EQ(vectors[that_cell - 1], glm::vec3(0)) << "inside the obstacle";
}

TEST_F(ParticleExports, WriteAFieldInUnrealsAxesAndCentimetres) {
  run(std::string("export eclipse -o a.fga") + field_options);
  const std::string file = folder.read("a.fga");
  ASSERT_TRUE(file.ends_with(','));
  std::vector<float> numbers;
  for (const std::string_view text :
       split(std::string_view(file).substr(0, file.size() - 1), ',')) {
    numbers.push_back(std::stof(std::string(text)));
  }
  ASSERT_EQ(numbers.size(), 9 + 24 * 3);
  EXPECT_THAT(std::vector(numbers.begin(), numbers.begin() + 9),
              testing::ElementsAre(4, 2, 3, -100, -100, -100, 100, 100, 100));
  const float* found = &numbers[9 + 3 * that_cell];
  EXPECT_LT(glm::distance({found[0], found[2], found[1]}, 100.0F * velocity_at({0.75, 0, -0.5})),
            1e-4);
}

TEST_F(ParticleExports, NumberFramesThatMatchAHeadlessRun) {
  const std::string scene = "fountain --size 65x41 --set particles.count=2000 ";
  run("export " + scene + "-o 'f#-##.png' --frames 3 --skip 4");
  EXPECT_THAT(folder.names(), testing::UnorderedElementsAre("f#-00.png", "f#-01.png", "f#-02.png"));
  run(scene + "--headless --frames 7 --screenshot last.png");
  EXPECT_EQ(read_png(folder / "f#-02.png").bytes, read_png(folder / "last.png").bytes);
}

TEST_F(ParticleExports, EncodeAVideoOfAnySizeUnderAnyName) {
  if (Process(folder, "which ffmpeg ffprobe").wait().status != 0)
    GTEST_SKIP() << "ffmpeg is not installed";
  for (const char* size : {"64x40", "65x41"}) {
    run(
        formatted("export field --output='-a: $(b).mp4' --size {} --frames 5 --fps 25 --set "
                  "field.resolution=64",
                  size));
    const std::string probe =
        "ffprobe -v error -of csv=p=0:s=x -show_entries "
        "stream=width,height,color_space,color_transfer,color_primaries,r_frame_rate,nb_frames "
        "'file:-a: $(b).mp4'";
    EXPECT_EQ(trim(Process(folder, probe).wait().out),
              formatted("{}xbt709xiec61966-2-1xbt709x25/1x5", size));
  }
}

TEST_F(ParticleExports, LeaveAnOlderVideoAloneWhenFfmpegFailsOrIsMissing) {
  write_file(folder / "a.mp4", "older");
  const Folder programs;
  const auto error = [&] {
    const Process::Result result =
        Process(
            folder,
            formatted(
                "sh -c 'exec env PATH={} \"$(which spindrift)\" export flow -o a.mp4 --frames 9 "
                "--size 640x360 --backend cpu --set particles.count=9'",
                programs.path().string()))
            .wait();
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(folder.names(), testing::ElementsAre("a.mp4"));
    EXPECT_EQ(folder.read("a.mp4"), "older");
    return result.err;
  };
  EXPECT_THAT(error(), testing::HasSubstr("ffmpeg: it is not installed"));
  write_file(programs / "ffmpeg", "#!/bin/sh\necho no encoder >&2\nexit 1\n");
  std::filesystem::permissions(programs / "ffmpeg", std::filesystem::perms::owner_all);
  EXPECT_THAT(error(), testing::HasSubstr("ffmpeg failed: no encoder"));
}

}  // namespace
}  // namespace spindrift::test
