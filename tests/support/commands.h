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
  Folder folder;
};

}  // namespace spindrift::test
