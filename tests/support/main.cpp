#include <gtest/gtest.h>

#include <cstdlib>

#include "support/process.h"

int main(int argc, char** argv) {
  // Property tests try the same cases on every run, unless the caller asks for others.
  setenv("RC_PARAMS", "seed=1 max_success=60", 0);
  // A window that a test kills must not look like a crash to the person who ran the tests.
  const spindrift::test::Folder state;
  setenv("XDG_STATE_HOME", state.path().c_str(), 1);
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
