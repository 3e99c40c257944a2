// What the commands do to the files around their outputs.

#include <sys/stat.h>

#include <csignal>

#include "support/backends.h"
#include "support/commands.h"

namespace spindrift::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

using OutputFiles = RunsCommands;

constexpr const char* tiny = "export field --set field.resolution=16 --size 8x8 --backend cpu ";

TEST_F(OutputFiles, TakeANumberSignForWhatItIs) {
  write_file(folder / "hill 12.png", "older");
  EXPECT_EQ(run(tiny + std::string("-o 'hill #2.png'")).status, 0);
  EXPECT_EQ(read_png_samples(folder / "hill #2.png").size(), 64);
  EXPECT_EQ(run(tiny + std::string("-o 'C#.npy'")).status, 0);
  EXPECT_EQ(run(tiny + std::string("-o 'f#.png' --frames 2")).status, 0);
  EXPECT_EQ(run(tiny + std::string("-o '## of #2.png' --frames 1")).status, 0);
  EXPECT_THAT(folder.names(), ElementsAre("00 of #2.png", "C#.npy", "f0.png", "f1.png",
                                          "hill #2.png", "hill 12.png"));
  EXPECT_EQ(folder.read("hill 12.png"), "older");
}

TEST_F(OutputFiles, AreRefusedWhereTheirNameAsksForASequenceThatThereIsNot) {
  for (const char* arguments : {"export flow -o 'a-#.npy' --frames 3", "export flow -o 'C#.exr'",
                                "export flow -o 'a-##.mov'", "export flow -o 'a-##.mp4'",
                                "export field -o 'C#.png'", "--headless --screenshot 'a-##.png'"}) {
    const Process::Result result = run(arguments);
    EXPECT_EQ(result.status, 2) << arguments;
    EXPECT_THAT(result.err, HasSubstr("frame's number"));
  }
  EXPECT_THAT(folder.names(), testing::IsEmpty());
}

TEST_F(OutputFiles, NeverReplaceAnInput) {
  const std::string log = "Application,ProcessID,SwapChainAddress,FrameTime\na.exe,1,0x1,5\n";
  write_file(folder / "in.html", log);
  write_file(folder / "in.csv", log);
  write_file(folder / "scene.npy", "scene = 'field'");
  fs::create_symlink("in.csv", folder / "link.html");
  fs::create_hard_link(folder / "in.csv", folder / "hard.json");
  for (const char* arguments : {"report in.csv --html in.csv", "report in.html --html ./in.html",
                                "report in.csv --html link.html", "report in.csv --trace hard.json",
                                "export scene.npy -o scene.npy"}) {
    EXPECT_EQ(run(arguments).status, 2) << arguments;
  }
  EXPECT_EQ(folder.read("in.csv"), log);
  EXPECT_EQ(folder.read("in.html"), log);
  EXPECT_EQ(folder.read("scene.npy"), "scene = 'field'");
}

TEST_F(OutputFiles, AreWrittenThroughADanglingLinkAndNeverIntoAPipe) {
  fs::create_directory(folder / "far");
  fs::create_symlink("far/b.r16", folder / "a.r16");
  EXPECT_EQ(run(tiny + std::string("-o a.r16")).status, 0);
  EXPECT_TRUE(fs::is_symlink(folder / "a.r16"));
  EXPECT_EQ(folder.read("far/b.r16").size(), 128);

  for (const char* name : {"pipe.npy", "pipe.csv"})
    ASSERT_EQ(mkfifo((folder / name).c_str(), 0600), 0);
  EXPECT_THAT(run(tiny + std::string("-o pipe.npy")).err, HasSubstr("it names a pipe"));
  EXPECT_THAT(run("--headless --record pipe.csv").err, HasSubstr("it names a pipe"));
}

TEST_F(OutputFiles, LeaveNothingBehindHoweverAnExportIsEnded) {
  if (!UnnamedFile::in(folder.path())) GTEST_SKIP() << "this file system has no O_TMPFILE";
  write_file(folder / "a.png", "older");
  for (const std::string output :
       {"-o a.png --size 99999",
        "-o 'a-##.png' --size 200x200 --frames 99999 --set field.resolution=200"}) {
    for (const int signal : {SIGKILL, SIGHUP, SIGTERM}) {
      Process app(folder, "spindrift export field --backend cpu " + output);
      ASSERT_TRUE(eventually([&] { return app.bytes_written() > 500'000; }));
      app.send(signal);
      app.send(signal);
      EXPECT_EQ(app.wait().status, signal == SIGKILL ? -SIGKILL : 1);
      EXPECT_THAT(folder.names(), ElementsAre("a.png"));
    }
  }
  EXPECT_EQ(folder.read("a.png"), "older");
}

}  // namespace
}  // namespace spindrift::test
