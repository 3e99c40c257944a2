// Each scene against a picture of how it should look. SPINDRIFT_UPDATE_PICTURES=1 draws them anew.

#include <numbers>

#include "core/format.h"
#include "simulations/particles/particle_system.h"
#include "support/labs.h"
#include "support/process.h"
#include "views/spheres.h"

namespace spindrift::test {
namespace {

using Pictures = InLab;
TEST_ON_EACH_BACKEND(Pictures);

// Of 255. Drivers filter and round differently.
constexpr double tolerance = 1.5;

Picture mirrored(const Image& image, glm::bvec2 along) {
  Picture result;
  for (int i = 0; i < image.size.x * image.size.y; ++i) {
    const glm::ivec2 at(i % image.size.x, i / image.size.x);
    const glm::ivec2 from = glm::mix(at, image.size - 1 - at, along);
    const auto pixel = image.bytes.begin() + 3 * (from.y * image.size.x + from.x);
    result.insert(result.end(), pixel, pixel + 3);
  }
  return result;
}

TEST_P(Pictures, AreAsTheyShouldLook) {
  const Path folder = SPINDRIFT_SOURCE_FOLDER "/tests/pictures";
  if (!exists(folder)) GTEST_SKIP() << "the source tree is not here";
  start(small("flow"));
  std::size_t symmetric = 0;
  for (const SimulationType& type : simulation_types()) {
    Settings settings = small(type.showcase);
    if (Reduction::smallest().value_of("camera.detail", load_scene(type.showcase)))
      settings.assign("camera.detail=1");
    lab->request(settings);
    frame();
    // Flows take shape slowly, and grains soon magnify the least rounding.
    const Picture picture = frame(type.schema.scene == "flow" ? 240 * fixed_step : fixed_step);
    const Path path = folder / formatted("{}.png", type.schema.scene);
    if (std::getenv("SPINDRIFT_UPDATE_PICTURES") != nullptr && GetParam() == BackendKind::cpu)
      write_png(path, {size, picture});

    const Image expected = read_png(path);
    EXPECT_LT(mean_difference(picture, expected.bytes), tolerance) << path;
    EXPECT_GT(mean_difference(picture, mirrored(expected, {false, true})), tolerance)
        << "too like itself upside down: " << path;
    if (mean_difference(picture, mirrored(expected, {true, false})) <= tolerance) ++symmetric;
  }
  EXPECT_LE(symmetric, simulation_types().size() - 5)
      << "too few would show left and right swapped";
}

TEST_F(WithGl, ASphereIsDrawnAtAnySize) {
  const std::array vertex{ParticleVertex{{0, 0, 0}, ~0U}};
  const gl::Buffer vertices(sizeof vertex);
  glBufferSubData(vertices.edit(), 0, sizeof vertex, vertex.data());
  const glm::ivec2 size(900, 700);
  const SphereImages images(size);
  const gl::Texture light(size, GL_RGBA16F);
  const SpherePass pass;
  for (const double distance : {9.0, 2.0, 0.4}) {
    const OrbitCamera camera{.yaw = 0, .pitch = 0, .distance = distance};
    pass.draw({vertices, 1, 0.1, {}, 0}, {viewpoint_of(camera, 9.0 / 7, 0), 1, 1}, images, light);
    std::vector<float> numbers(std::size_t{900} * 700);
    images.numbers.bind_sampler(0);
    GL_FUNCTION(glGetTexImage)(GL_TEXTURE_2D, 0, GL_RED, GL_FLOAT, numbers.data());
    const double radius =
        std::sqrt(static_cast<double>(std::ranges::count(numbers, 1.0F)) / std::numbers::pi);
    EXPECT_NEAR(radius, 0.1 / distance * OrbitCamera::focal_length * size.y, 1) << distance;
  }
}

}  // namespace
}  // namespace spindrift::test
