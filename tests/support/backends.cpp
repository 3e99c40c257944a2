#include "support/backends.h"

namespace spindrift::test {

void WithGl::SetUp() {
  try {
    context = gl::open_headless(0);
  } catch (const Error& error) {
    GTEST_SKIP() << error.what();
  }
}

void OnEachBackend::SetUp() {
  WithGl::SetUp();
  if (IsSkipped()) return;
  try {
    backend = open_backend(GetParam(), {});
  } catch (const Error& error) {
    GTEST_SKIP() << error.what();
  }
}

std::string backend_name(const testing::TestParamInfo<BackendKind>& info) {
  return std::string(name_of(info.param));
}

}  // namespace spindrift::test
