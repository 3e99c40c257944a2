// The window loses none of the user's work.

#include <csignal>

#include "lab/autosave.h"
#include "simulations/catalog.h"
#include "simulations/noise/noise_stack.h"
#include "support/real_window.h"

namespace spindrift::test {
namespace {

using testing::HasSubstr;

class Work : public RealWindow {
 protected:
  void zoom() {
    act("mousemove 600 300 click 4");
    expect_event("noise.frequency=");
  }
  void enter_name(const std::string& name) {
    act("type " + name);
    act("key Return");
  }
  void launch_again(const std::string& arguments) {
    std::filesystem::remove(folder / recording);
    rows_seen = 0;
    launch_recording(arguments);
  }
};

TEST_F(Work, IsAskedAboutOnQuittingAndSavedWithItsComments) {
  write_file(folder / "mine.toml",
             "# Mine\nscene = 'field'\nfield.resolution = 100 # small\nnoise.speed = 0\n");
  launch_recording("mine.toml");
  zoom();
  act("key ctrl+q");
  act("key Escape");
  zoom();
  act("key ctrl+q");
  act("key Return");
  act("key Return");
  desktop->xdotool("key Return");  // It asks before it replaces the file.
  EXPECT_EQ(app->wait().status, 0);
  EXPECT_THAT(folder.read("mine.toml"),
              testing::StartsWith("# Mine\nscene = 'field'\nfield.resolution = 100 # "
                                  "small\nnoise.speed = 0\nnoise.frequency = 0.001"));
}

TEST_F(Work, CanBeReopenedAfterItWasDiscardedOrTheProgramWasStopped) {
  launch_recording("field --set field.resolution=111");
  zoom();
  quit(1);
  launch_again("flow --set particles.count=9");
  act("key ctrl+shift+o");
  EXPECT_EQ(expect_event("scene=field")["items"], "12321");
  zoom();
  app->send(SIGTERM);
  EXPECT_EQ(app->wait().status, 0);

  std::filesystem::remove(last_scene_path());
  launch_again("flow --set particles.count=9");
  EXPECT_THAT(app->errors_so_far(), HasSubstr("Its scene is in"));
  act("key ctrl+shift+o");
  EXPECT_EQ(expect_event("scene=field")["items"], "12321");
  quit(1);
}

TEST_F(Work, OfAFlightIsExportedAndSavedFromOnePlaceAtFullSize) {
  launch_recording("terrain --set camera.speed=3 --set noise.octaves=1 --set noise.kind=value");
  act("key h");
  for (const char* name : {"first", "second"}) {
    act("key ctrl+e");
    act("key Return");
    enter_name(name);
    await_file(name + std::string(".png"));
    act("sleep 0.2");
  }
  act("key ctrl+s");
  enter_name("saved");
  const Settings saved = read_scene_file(folder / await_file("saved.toml"));
  quit();

  const std::string backend = recorded().back().at("backend");
  ASSERT_EQ(Process(folder, "spindrift export saved.toml -o third.png --backend " +
                                (backend == "gl" ? "cpu" : backend))
                .wait()
                .status,
            0);
  EXPECT_TRUE(folder.read("first.png") == folder.read("second.png"));
  EXPECT_TRUE(folder.read("first.png") == folder.read("third.png"));
  EXPECT_THAT(changes(load_scene("terrain"), saved),
              testing::ElementsAre("noise.kind=value", "noise.octaves=1",
                                   testing::StartsWith("start.origin=0, -"), "camera.speed=3"));
}

TEST_F(Work, OfARunningExportIsNeverDroppedWithoutAWord) {
  if (Process(folder, "which ffmpeg").wait().status != 0) GTEST_SKIP() << "ffmpeg is not installed";
  launch_recording("field --set field.resolution=100");
  act("key ctrl+e");
  click(590, 165);  // Video
  act("key Return");
  enter_name("film");
  expect_event("export");
  act("key ctrl+q");
  app->send(SIGTERM);
  const Process::Result result = app->wait();
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("an export was stopped"));
}

}  // namespace
}  // namespace spindrift::test
