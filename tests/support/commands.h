// A fixture that runs the program's commands in a folder of its own.
#pragma once

#include <gtest/gtest.h>

#include "support/process.h"

namespace spindrift::test {

class RunsCommands : public testing::Test {
 protected:
  Process::Result run(const std::string& arguments) {
    return Process(folder, "spindrift " + arguments).wait();
  }
  Process::Result try_export(const std::string& arguments) {
    return run("export --backend cpu " + arguments);
  }
  // An export that must succeed. Returns its messages.
  std::string save(const std::string& arguments) {
    const Process::Result result = try_export(arguments);
    EXPECT_EQ(result.status, 0) << arguments << result.err;
    return result.err;
  }

  Folder folder;
};

}  // namespace spindrift::test
