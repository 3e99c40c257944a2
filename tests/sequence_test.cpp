// Frames for compositing, and numbered files of every other kind.

#include <ImfRgbaFile.h>
#include <png.h>

#include <ranges>

#include "core/format.h"
#include "support/backends.h"
#include "support/commands.h"

namespace spindrift::test {
namespace {

class Sequences : public RunsCommands {
 protected:
  // Both are of pictures of 64 by 48, top row first.
  std::vector<glm::u8vec4> read_rgba(const char* name) {
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    std::vector<glm::u8vec4> pixels(pixel_count);
    EXPECT_NE(png_image_begin_read_from_file(&png, (folder / name).string().c_str()), 0);
    png.format = PNG_FORMAT_RGBA;
    png_image_finish_read(&png, nullptr, pixels.data(), 0, nullptr);
    return pixels;
  }
  std::vector<Imf::Rgba> read_halves(const char* name) {
    std::vector<Imf::Rgba> pixels(pixel_count);
    Imf::RgbaInputFile file((folder / name).string().c_str());
    file.setFrameBuffer(pixels.data(), 1, 64);
    file.readPixels(0, 47);
    return pixels;
  }

  static constexpr std::size_t pixel_count = std::size_t{64} * 48;
  // A bright ball above the middle, with nothing around it.
  const std::string ball =
      "flow --size 64x48 --set particles.count=20K --set emitter.radius=0.3 --set "
      "emitter.position=0,1,0 "
      "--set noise.speed=0 --set light.bloom=0 --set camera.spin=0 --set camera.yaw=0 --set "
      "particles.colour=origin ";
};

TEST_F(Sequences, OfFramesHavePremultipliedAlphaAndNoBackground) {
  save(ball + "-o 'a-##.png' --frames 1 --alpha");
  save(ball + "-o 'a-##.exr' --frames 1 --alpha");
  save(ball + "-o plain.png");
  const auto pixels = read_rgba("a-00.png");
  const auto plain = read_rgba("plain.png");
  const auto halves = read_halves("a-00.exr");
  float brightest = 0;
  for (std::size_t i = 0; i < pixel_count; ++i) {
    ASSERT_EQ(std::max({pixels[i].r, pixels[i].g, pixels[i].b}), pixels[i].a);
    if (pixels[i].g > 100) {
      ASSERT_NEAR(pixels[i].g, plain[i].g, 4);
    }
    brightest = std::max<float>(brightest, halves[i].b);
    if (i < pixel_count / 2) continue;
    ASSERT_TRUE(pixels[i] == glm::u8vec4(0) && halves[i].a == 0 && halves[i].b == 0) << i;
    ASSERT_GT(plain[i].b, 0);
  }
  EXPECT_GT(brightest, 2) << "linear light is not clipped";

  save("grains --size 64x48 --set particles.count=500 -o grains.png --alpha");
  const auto solid = read_rgba("grains.png");
  EXPECT_EQ(solid.back(), glm::u8vec4(0)) << "it has no floor";
  EXPECT_GT(
      std::ranges::count_if(solid, [](glm::u8vec4 each) { return each.a == 255 && each.g < 200; }),
      20);
  EXPECT_THAT(try_export(ball + "-o a.mp4 --alpha").err, testing::HasSubstr("cannot hold alpha"));
  EXPECT_THAT(try_export("field -o 'f##.png' --alpha").err,
              testing::HasSubstr("fills its picture"));
}

TEST_F(Sequences, BlurMotionAndKeepItsLight) {
  const std::string moving = ball + "--set forces.gravity=4,0,0 --fps 4 --alpha ";
  save(moving + "-o sharp.exr");
  save(moving + "-o blurred.exr --shutter 1");
  const auto measure = [&](const char* name) {
    glm::dvec2 light_and_area(0);
    for (const Imf::Rgba& pixel : read_halves(name))
      light_and_area += glm::dvec2(float{pixel.b}, pixel.b > 0.01F);
    return light_and_area;
  };
  const glm::dvec2 ratio = measure("blurred.exr") / measure("sharp.exr");
  EXPECT_NEAR(ratio.x, 1, 0.05);
  EXPECT_GT(ratio.y, 1.4);
}

TEST_F(Sequences, HaveLessNoiseWithSubframes) {
  const auto roughness = [&](int subframes) {
    save(ball + formatted("--set camera.aperture=0.5 --set camera.focus=3 --set particles.count=2K "
                          "-o a.exr --alpha --subframes {}",
                          subframes));
    const auto pixels = read_halves("a.exr");
    double sum = 0;
    for (std::size_t i = 2; i < pixel_count; ++i)
      sum += std::pow(pixels[i].b - 2 * pixels[i - 1].b + pixels[i - 2].b, 2);
    return sum;
  };
  EXPECT_LT(roughness(64), roughness(1) / 4);
}

TEST_F(Sequences, KeepAlphaInProRes) {
  save(ball + "-o a.mov --frames 2 --alpha");
  save(ball + "-o 'a-##.png' --frames 1 --alpha");
  ASSERT_EQ(Process(folder, "ffmpeg -loglevel error -i a.mov -frames:v 1 -pix_fmt rgba b.png")
                .wait()
                .status,
            0);
  for (const auto [decoded, exact] : std::views::zip(read_rgba("b.png"), read_rgba("a-00.png"))) {
    ASSERT_NEAR(decoded.a, exact.a, 2);
    ASSERT_NEAR(decoded.g, exact.g, 12);
  }
}

TEST_F(Sequences, OfDataHoldWhatSingleFilesOfThoseMomentsDo) {
  for (const auto& [scene, ending] :
       {std::pair{"logo --set particles.count=300 --attributes position,velocity,colour", "ply"},
        {"gravity --set particles.count=300", "csv"},
        {"logo --size 4", "vf"},
        {"field --size 16 --set 'animation.noise.gain=[[0, 0], [1, 1]]'", "exr"},
        {"solid --set solid.resolution=16 --set noise.frequency=0.2", "glb"}}) {
    save(formatted("{} -o 'a-##.{}' --frames 2 --skip 10 --fps 20", scene, ending));
    save(formatted("{} -o one.{} --frames 36", scene, ending));
    EXPECT_TRUE(folder.read(formatted("a-01.{}", ending)) ==
                folder.read(formatted("one.{}", ending)))
        << scene;
  }
  EXPECT_EQ(folder.names().size(), 15);
  EXPECT_NE(folder.read("a-00.ply"), folder.read("a-01.ply"));
}

TEST_F(Sequences, LeaveOlderFilesAloneIfTheyFail) {
  write_file(folder / "a-00.npy", "older");
  std::filesystem::create_directory(folder / "a-02.npy");
  EXPECT_EQ(try_export("flow --set particles.count=9 -o 'a-##.npy' --frames 3").status, 2);
  EXPECT_EQ(folder.read("a-00.npy"), "older");
  EXPECT_THAT(folder.names(), testing::ElementsAre("a-00.npy", "a-02.npy"));
}

}  // namespace
}  // namespace spindrift::test
