// No work is lost on the way from one scene to another.

#include "lab/workspace.h"

#include "core/format.h"
#include "lab/recent_files.h"
#include "simulations/noise/noise_stack.h"
#include "support/backends.h"
#include "support/process.h"

namespace spindrift::test {
namespace {

class Workspaces : public testing::Test {
 protected:
  void turn_to(std::string_view scene) {
    current = workspace.turn_to(type_of(load_scene(scene)), current);
  }
  [[nodiscard]] std::string value(std::string_view key) const {
    const std::size_t index = current.settings.schema().index_of(key);
    return current.settings.schema().parameters[index].format(current.settings[index]);
  }

  Workspace workspace;
  Document current = Document::of(*find_preset("alps"));
};

TEST_F(Workspaces, ShowEachScenesShowcaseUntilSomethingIsBuilt) {
  current.settings.assign("camera.heading=30");
  EXPECT_FALSE(current.is_unsaved());
  turn_to("clouds");
  EXPECT_EQ(current, Document::of(*find_preset("sunset")));
  turn_to("terrain");
  EXPECT_EQ(value("camera.heading"), "30");
}

TEST_F(Workspaces, CarryBuiltNoiseThroughEveryScene) {
  current.settings.assign("layer3.kind=cellular");
  for (const char* scene : {"field", "clouds", "terrain"}) {
    turn_to(scene);
    EXPECT_EQ(value("layer3.kind"), "cellular") << scene;
    EXPECT_EQ(value("noise.fractal"), "eroded") << scene;
    EXPECT_TRUE(current.is_unsaved());
    EXPECT_THAT(workspace.unsaved(), testing::IsEmpty()) << "the noise needs saving only once";
  }
  EXPECT_EQ(value("light.azimuth"), "-75");

  current.settings.assign("noise.seed=99");
  turn_to("flow");
  EXPECT_THAT(workspace.unsaved(), testing::SizeIs(1));
  turn_to("field");
  EXPECT_EQ(value("noise.seed"), "99");
}

TEST_F(Workspaces, NeverCarryNoiseOverOtherNoiseThatIsUnsaved) {
  current.settings.assign("noise.seed=11");
  const Settings file = load_scene("marble");
  EXPECT_FALSE(workspace.leave(current, file.schema()));
  current = {{"mine.toml", file}, file};
  turn_to("terrain");
  EXPECT_EQ(value("noise.seed"), "11");
  EXPECT_EQ(workspace.leave(current, current.settings.schema()), current);
}

TEST(RecentFiles, AreTheLatestThatAreStillThereEachOnce) {
  const Folder folder;
  std::vector<Path> latest;
  for (std::size_t i = 0; i < most_recent_files + 3; ++i) {
    latest.insert(latest.begin(), folder / formatted("é {}.toml", i));
    write_file(latest.front(), "");
    add_recent_file(latest.front());
  }
  latest.resize(most_recent_files);
  EXPECT_EQ(recent_files(), latest);

  add_recent_file(latest[1]);
  std::swap(latest[0], latest[1]);
  std::filesystem::remove(latest.back());
  latest.pop_back();
  EXPECT_EQ(recent_files(), latest);
}

}  // namespace
}  // namespace spindrift::test
