// A fixture that drives the real program with a mouse and a keyboard, and watches its recording.
#pragma once

#include "core/format.h"
#include "support/backends.h"
#include "support/desktop.h"

namespace spindrift::test {

class RealWindow : public testing::Test {
 protected:
  void SetUp() override {
    if (Process(folder, "which Xvfb xdotool").wait().status != 0) {
      GTEST_SKIP() << "Xvfb or xdotool is not installed";
    }
    desktop.emplace();
  }

  void launch(const std::string& arguments) {
    app.emplace(folder, formatted("DISPLAY={} {} spindrift --size 1000x640 {}", desktop->display(),
                                  variables, arguments));
    ASSERT_TRUE(eventually([&] {
      window = desktop->xdotool("search --onlyvisible --name '^Spindrift$'");
      return !window.empty();
    }));
    window.pop_back();
    act(formatted("windowmove {0} 0 0 mousemove 600 300 windowfocus {0}", window));
  }

  // Does something, then lets a few frames go by, as a person's hand would.
  void act(const std::string& xdotool_arguments) {
    desktop->xdotool(xdotool_arguments);
    if (recording.empty()) return;
    for (int batch = 0; batch < 2; ++batch) {
      const std::size_t rows = recorded().size();
      ASSERT_TRUE(eventually([&] { return recorded().size() > rows + 1; }));
    }
  }

  void click(int x, int y) {
    act(formatted("mousemove {} {}", x, y));
    act("click 1");
  }

  void drag(int x, int y, int by) {
    for (const std::string& motion :
         {formatted("mousemove {} {}", x, y), std::string("mousedown 1"),
          formatted("mousemove {} {}", x + by, y),
          std::string("mouseup 1 mousemove_relative 40 0")}) {
      act(motion);
    }
  }

  [[nodiscard]] std::vector<Row> recorded() const { return read_rows(folder.read(recording)); }

  // Waits for an event that holds `words` and comes after the last one expected.
  Row expect_event(const std::string& words) {
    Row found;
    EXPECT_TRUE(eventually([&] {
      const std::vector<Row> rows = recorded();
      while (found.empty() && rows_seen < rows.size()) {
        const Row& row = rows[rows_seen++];
        if (row.at("event").contains(words)) found = row;
      }
      return !found.empty();
    })) << "no event with "
        << words;
    return found;
  }

  // The name of the first file with this ending that has anything in it.
  std::string await_file(const std::string& ending) {
    std::string found;
    EXPECT_TRUE(eventually([&] {
      for (const std::string& name : folder.names()) {
        if (name.ends_with(ending) && !folder.read(name).empty()) found = name;
      }
      return !found.empty();
    })) << ending;
    return found;
  }

  void launch_recording(const std::string& arguments) {
    recording = "run.csv";
    launch(arguments + " --record run.csv");
  }

  // D answers that a scene need not be saved.
  void quit(int unsaved_scenes = 0) {
    if (unsaved_scenes > 0) act("key ctrl+q");
    for (int i = 1; i < unsaved_scenes; ++i) act("key d");
    desktop->xdotool(unsaved_scenes > 0 ? "key d" : "key ctrl+q");
    const Process::Result result = app->wait();
    EXPECT_EQ(result.status, 0) << result.err;
  }

  Folder folder;
  std::optional<Desktop> desktop;
  std::optional<Process> app;
  std::string variables, window, recording;
  std::size_t rows_seen = 0;
};

}  // namespace spindrift::test
