#include <gtest/gtest.h>

#include "support/process.h"

// Sanitizers ask for these by name.
// NOLINTBEGIN(bugprone-reserved-identifier)
#pragma GCC visibility push(default)
extern "C" {
// PoCL's compiler swaps the stack for signals, which AddressSanitizer then fails to free.
const char* __asan_default_options() { return "use_sigaltstack=0"; }
// Drivers keep some memory to the end. The walk counts the objects that are made in them.
const char* __lsan_default_suppressions() { return "leak:_dri.so\nleak:libpocl\nleak:libLLVM\n"; }
// These libraries are not instrumented, so the ways in which they order their threads go unseen.
const char* __tsan_default_suppressions() {
  return "race:_dri.so\nmutex:_dri.so\ndeadlock:_dri.so\nrace:libpocl\nrace:libLLVM\n"
         "race:exception_ptr::_M_release\n";
}
}
#pragma GCC visibility pop
// NOLINTEND(bugprone-reserved-identifier)

int main(int argc, char** argv) {
  using namespace spindrift;
  // Property tests try the same cases on every run, unless the caller asks for others.
  if (environment("RC_PARAMS").empty()) test::set_environment("RC_PARAMS", "seed=1 max_success=60");
  // A window that a test kills must not look like a crash to the person who ran the tests.
  const test::Folder state;
  test::set_environment(test::state_variable, state.path().string());
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
