// The library's pictures, and calls that end early.

#include "support/library.h"

namespace spindrift::test {
namespace {

std::vector<std::uint8_t> render(const SceneHandle& scene, double time = 0) {
  std::vector<std::uint8_t> pixels(std::size_t{3} * 96 * 64);
  check(spindrift_render(scene.get(), 96, 64, time, pixels.data(), pixels.size()));
  return pixels;
}

class LibraryPictures : public OnEachBackend {};
TEST_ON_EACH_BACKEND(LibraryPictures);

TEST_P(LibraryPictures, DependOnlyOnTheSceneAndLeaveItsParticlesAlone) {
  const BackendHandle library = open_library(GetParam());
  const Assignments small{{"particles.count", "4K"}, {"camera.spin", "20"}};
  const SceneHandle watched = load(library, "flow", small);
  const SceneHandle unseen = load(library, "flow", small);
  const std::vector first = render(watched);
  for (int frame = 0; frame < 3; ++frame) {
    check(spindrift_particles_step(watched.get(), 0.1));
    EXPECT_NE(render(watched), first);
  }
  check(spindrift_particles_step(unseen.get(), 0.3));
  EXPECT_EQ(read_attribute(watched, "position", 3), read_attribute(unseen, "position", 3));
  EXPECT_EQ(render(watched), render(unseen));
  check(spindrift_particles_restart(watched.get()));
  EXPECT_EQ(render(watched), first);
}

TEST_F(LibraryOnTheCpu, RefusesAPictureThatCannotBeRight) {
  const SceneHandle flow = load(library, "flow", {{"particles.count", "16"}});
  std::array<std::uint8_t, 12> pixels{};
  EXPECT_TRUE(refused(spindrift_render(flow.get(), 2, 3, 0, pixels.data(), 12), "needs 18"));
  EXPECT_TRUE(
      refused(spindrift_render(flow.get(), 0, 2, 0, pixels.data(), 12), "width cannot be 0"));
  EXPECT_TRUE(refused(spindrift_render(flow.get(), 2, 2, 0, nullptr, 12), "pixels is null"));
}

class LibraryInterrupts : public OnEachBackend {};
TEST_ON_EACH_BACKEND(LibraryInterrupts);

TEST_P(LibraryInterrupts, LeaveParticlesAtAWholeStep) {
  const BackendHandle library = open_library(GetParam());
  const Assignments grains{{"particles.count", "16K"}, {"forces.steps", "2"}};
  const SceneHandle stopped = load(library, "grains", grains);
  const auto stop = [](void* scene) {
    // Waiting for its turn would be waiting for good.
    EXPECT_TRUE(refused(spindrift_particles_step(static_cast<spindrift_scene*>(scene), 0), "busy"));
    return 1;
  };
  check(spindrift_backend_set_interrupt(library.get(), stop, stopped.get()));
  ASSERT_EQ(spindrift_particles_step(stopped.get(), 3600), SPINDRIFT_INTERRUPTED);
  check(spindrift_backend_set_interrupt(library.get(), nullptr, nullptr));

  const Samples positions = read_attribute(stopped, "position", 3);
  const SceneHandle whole = load(library, "grains", grains);
  int steps = 0;
  for (; steps < 5000 && read_attribute(whole, "position", 3) != positions; ++steps)
    check(spindrift_particles_step(whole.get(), 1.0 / 120));
  EXPECT_THAT(steps, testing::AllOf(testing::Gt(0), testing::Lt(5000)));
}

}  // namespace
}  // namespace spindrift::test
