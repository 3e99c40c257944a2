// What the library refuses, where going on would hang or give other values than were meant.

#include <sys/wait.h>
#include <unistd.h>

#include "simulations/catalog.h"
#include "support/library.h"
#include "support/process.h"

namespace spindrift::test {
namespace {

constexpr spindrift_grid grid{{300, 300, 1}, {}, 0};

using ForkedLibrary = OnEachBackend;
TEST_ON_EACH_BACKEND(ForkedLibrary);

TEST_P(ForkedLibrary, RunsOnTheCpuAndRefusesTheRest) {
  const SceneHandle scene = load(open_library(GetParam()), "field");
  Samples values = fill(scene, grid);
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    const spindrift_status expected =
        GetParam() == BackendKind::cpu ? SPINDRIFT_OK : SPINDRIFT_UNAVAILABLE;
    const spindrift_output output = into(values);
    spindrift_backend* again = nullptr;
    const bool right = spindrift_fill(scene.get(), &grid, &output) == expected &&
                       spindrift_backend_open(std::string(name_of(GetParam())).c_str(), 0, 0,
                                              &again) == expected &&
                       largest_difference(fill(load(open_library(BackendKind::cpu), "field"), grid),
                                          values) < 1e-5;
    _exit(right ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
  EXPECT_EQ(fill(scene, grid), values);
}

// Spindrift has a C++ runtime of its own. What another one throws is miscounted in both.
TEST(BrokenScenes, LeaveNoExceptionCountedAsUncaught) {
  EXPECT_THROW(parse_any_scene("[broken", ""), InputError);
  EXPECT_EQ(std::uncaught_exceptions(), 0);
}

TEST_F(LibraryOnTheCpu, WaitsToBeToldAboutAKernelThatASceneWasSavedWith) {
  const Folder folder;
  write_file(folder / "field.toml", "scene = 'field'\nkernel.file = 'mine.h'");
  write_file(folder / "flow.toml", "scene = 'flow'\nparticles.count = 9\nkernel.file = 'mine.h'");
  const SceneHandle field = load(library, (folder / "field.toml").c_str());
  const SceneHandle flow = load(library, (folder / "flow.toml").c_str());
  EXPECT_THAT([&] { fill(field, grid); }, fails_with<Error>("saved with the kernel mine.h"));
  EXPECT_TRUE(refused(spindrift_particles_step(flow.get(), 0.1), "spindrift_scene_use_kernel"));

  check(spindrift_scene_use_kernel(field.get(), nullptr));
  EXPECT_EQ(fill(field, grid), fill(load(library, "field"), grid));
}

}  // namespace
}  // namespace spindrift::test
