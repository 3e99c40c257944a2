// The shader scene: Shadertoy's conventions, buffers, channels, derivatives and exports.

#include "simulations/shader/shader.h"

#include <ImfRgbaFile.h>

#include "io/picture_export.h"
#include "support/commands.h"
#include "support/labs.h"
#include "support/user_kernels.h"

namespace spindrift::test {
namespace {

std::string image_of(std::string_view body) {
  return formatted("void mainImage(out vec4 c, in vec2 p) {{\n{} }}\n", body);
}

class Shaders : public OnEachBackend {
 protected:
  void start(const std::string& text) {
    params.kernel = kernel_of(text);
    shader.emplace().configure(*backend, params, size);
  }
  // After another frame.
  void next_frame() {
    shader->configure(*backend, params, size);
    shader->advance(fixed_step);
    picture = FloatPicture::of(*shader, *backend, size);
  }
  // With y up.
  [[nodiscard]] glm::vec4 at(int x, int y) const {
    return picture.colours.at((size.y - 1 - y) * size.x + x);
  }

  glm::ivec2 size{21, 10};
  ShaderParams params;
  std::optional<Shader> shader;
  FloatPicture picture{};
};
TEST_ON_EACH_BACKEND(Shaders);

TEST_P(Shaders, KnowTheirPixelTheTimeAndTheMouse) {
  start(
      image_of("c = p.x < 1. ? iMouse : p.x < 2. ? vec4(iResolution, iTimeDelta) : "
               "vec4(gl_FragCoord.x, p.y, iTime, iFrame);"));
  next_frame();
  EXPECT_EQ(at(20, 9), glm::vec4(20.5, 9.5, 0, 0));
  EXPECT_EQ(at(1, 0), glm::vec4(21, 10, 1, 1.0 / 60));
  EXPECT_EQ(at(0, 0), glm::vec4(0));
  params.mouse = {{1, 0.5}, {1.0 / 3, 0.2}, true};
  next_frame();
  EXPECT_EQ(at(3, 2), glm::vec4(3.5, 2.5, 1.0 / 60, 1));
  EXPECT_EQ(at(0, 0), glm::vec4(21, 5, 7, 2));
  next_frame();
  EXPECT_EQ(at(0, 0), glm::vec4(21, 5, 7, -2));
  params.mouse.is_down = false;
  next_frame();
  EXPECT_EQ(at(0, 0), glm::vec4(21, 5, -7, -2));
}

TEST_P(Shaders, ReadEarlierBuffersOfThisFrameAndTheRestOfTheLast) {
  params.steps = 2;
  start(
      "float got(sampler2D from, vec2 p) { return texelFetch(from, ivec2(p), 0).x; }\n#pragma "
      "buffer A\n" +
      image_of("c = vec4(got(iChannel0, p) + 1., got(iChannel1, p), 0, 0);") +
      "#pragma buffer B\n" + image_of("c = vec4(10. * got(iChannel0, p));") +
      "#pragma image\n#pragma iChannel2 A\n" +
      image_of("c = vec4(texture(iChannel2, p / iResolution.xy).xy, got(iChannel1, p), "
               "got(iChannel0, p + 99.));"));
  next_frame();
  next_frame();
  EXPECT_EQ(at(0, 0), glm::vec4(4, 30, 40, 0));

  const auto other = open_backend(BackendKind::cpu, {});
  shader->configure(*other, params, size);
  shader->advance(fixed_step);
  next_frame();
  EXPECT_EQ(at(20, 9), glm::vec4(8, 70, 80, 0));
}

TEST_P(Shaders, SamplePicturesWithYUp) {
  const Folder folder;
  // Red and green along the bottom, and blue and white above.
  write_png(params.pictures[0] = params.pictures[1] = folder / "four.png",
            {{2, 2}, {255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255}});
  start("#pragma iChannel1 clamp nearest\n#pragma iChannel2 black\n" +
        image_of("vec2 uv = vec2[](vec2(.25), vec2(.5, .75), vec2(-1., 3.25))[int(p.x)];"
                 "c = p.y < 1. ? texture(iChannel0, uv) : p.y < 2. ? textureLod(iChannel1, uv, 3.)"
                 "  : vec4(iChannelResolution[0].x, textureSize(iChannel3, 0).y, "
                 "texture(iChannel2, uv).xy);"));
  next_frame();
  EXPECT_EQ(at(0, 0), glm::vec4(1, 0, 0, 1));
  EXPECT_EQ(at(1, 0), glm::vec4(0.5, 0.5, 1, 1));
  EXPECT_EQ(at(2, 0), glm::vec4(0.5, 0.5, 0, 1));
  EXPECT_EQ(at(2, 1), glm::vec4(0, 0, 1, 1));
  EXPECT_EQ(at(0, 2), glm::vec4(2, 256, 0, 0));

  write_file(params.pictures[0] = folder / "cut.png", folder.read("four.png").substr(0, 40));
  EXPECT_THAT([&] { next_frame(); }, fails_with("cut.png is not a whole PNG"));
}

TEST_P(Shaders, TakeDerivativesAcrossEachSquareOfFourPixels) {
  start("float edge(float x) { return x < 0. ? 0. : fwidth(x); }\n" +
        image_of("c = vec4(dFdx(p.x * p.x), dFdy(3. * p.y), 0, 0);"
                 "for (int i = 0; i <= int(p.x) / 2; i++) c.z += edge(p.x - 2. * p.y + 99.);"
                 "if (p.x > 5.) c.w = dFdx(p.x);"));
  next_frame();
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x - 1; ++x)
      ASSERT_EQ(at(x, y), glm::vec4(x / 2 * 4 + 2, 3, 3 * (x / 2 + 1), x > 5 ? 1 : 0))
          << x << ", " << y;
  }
}

TEST_P(Shaders, GiveNearlyTheSamePictureWithFastMaths) {
  start(
      image_of("p /= 7.; c = vec4(sin(p.x) / exp(p.y), pow(p.x, p.y), length(p) * cos(p.y), "
               "log(p.x) + inversesqrt(p.y));"));
  next_frame();
  const FloatPicture exact = picture;
  params.has_fast_maths = true;
  next_frame();
  for (std::size_t i = 0; i < exact.colours.size(); ++i)
    ASSERT_LT(glm::distance(exact.colours[i], picture.colours[i]), 1e-3);
}

using ShadersInLab = InLab;
TEST_ON_EACH_BACKEND(ShadersInLab);

TEST_P(ShadersInLab, GiveWayToTheLastGoodVersionWhenALoopNeverEnds) {
  const auto version = [](std::string_view body) {
    return scene_for(kernel_of(image_of(body)).file).settings;
  };
  start(version("c = vec4(1, 0, 0, 1);"));
  lab->allow_other_kernels();
  const Picture red = frame(fixed_step);
  for (const char* condition : {"true", "iFrame > 3"}) {
    lab->request(version(formatted("c = vec4(1); while ({}) c = sin(c);", condition)));
    for (int i = 0; i < 6; ++i) frame(fixed_step);
    EXPECT_THAT(lab->take_refusal().value_or(""),
                testing::StartsWith("mine.h:2: this loop was stopped"));
    EXPECT_EQ(frame(fixed_step), red);
    EXPECT_EQ(lab->running().backend, GetParam());
  }
}

using ShaderCommands = RunsCommands;

TEST_F(ShaderCommands, ExportAFrameWithItsTopRowFirst) {
  write_file(folder / "s.glsl", image_of("c = vec4(p / 4., float(iFrame), -2.5);"));
  for (const char* name : {"a.npy", "a.exr", "a.png", "f-##.png --skip 1"})
    ASSERT_EQ(
        run(formatted("export s.glsl --size 3x2 --frames 1 --backend cpu -o {}", name)).status, 0)
        << name;

  const std::string npy = folder.read("a.npy");
  EXPECT_THAT(npy, testing::HasSubstr("'shape': (2, 3, 4)"));
  glm::vec4 first{};
  std::memcpy(&first, &npy.at(npy.size() - 6 * sizeof first), sizeof first);
  EXPECT_EQ(first, glm::vec4(0.125, 0.375, 1, -2.5));

  Imf::RgbaInputFile exr((folder / "a.exr").string().c_str());
  std::array<Imf::Rgba, 6> pixels;
  exr.setFrameBuffer(pixels.data(), 1, 3);
  exr.readPixels(0, 1);
  EXPECT_EQ(
      glm::vec4(float{pixels[0].r}, float{pixels[0].g}, float{pixels[0].b}, float{pixels[0].a}),
      first);

  const Image still = read_png(folder / "a.png");
  EXPECT_THAT(std::span(still.bytes).first(3), testing::ElementsAre(32, 32, 255));
  EXPECT_EQ(still.bytes, read_png(folder / "f-00.png").bytes);
}

}  // namespace
}  // namespace spindrift::test
