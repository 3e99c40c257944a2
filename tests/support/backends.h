// Runs a test once on each backend, and skips with the reason where one is unavailable.
// It fails instead if SPINDRIFT_REQUIRED_BACKENDS, such as "cpu,gl", names that backend.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "compute/open.h"
#include "core/error.h"
#include "gl/context.h"

namespace spindrift::test {

bool is_required(BackendKind kind);
std::optional<std::string> why_no_nvrtc();
// From the environment.
int number_from(const char* variable, int otherwise);
// Compiling is most of the tests' time, so they try only some variants of a kernel unless
// SPINDRIFT_EVERY_VARIANT is set.
inline bool wants_every_variant() { return number_from("SPINDRIFT_EVERY_VARIANT", 0) != 0; }

// A fixture with a headless OpenGL context.
class WithGl : public testing::Test {
 protected:
  void SetUp() override;
  std::unique_ptr<gl::Context> context;
};

class OnEachBackend : public WithGl, public testing::WithParamInterface<BackendKind> {
 protected:
  void SetUp() override;
  std::unique_ptr<Backend> backend;
};

std::string backend_name(const testing::TestParamInfo<BackendKind>& info);

#define TEST_ON_EACH_BACKEND(Suite)                                              \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::ValuesIn(spindrift::backend_kinds), \
                           spindrift::test::backend_name)

// For tests that have the CPU as their reference.
#define TEST_AGAINST_THE_CPU(Suite)                                                      \
  INSTANTIATE_TEST_SUITE_P(                                                              \
      , Suite, testing::Values(BackendKind::cuda, BackendKind::opencl, BackendKind::gl), \
      spindrift::test::backend_name)

// One that the program itself does not use.
#define GL_FUNCTION(name) reinterpret_cast<decltype(&::name)>(spindrift::gl::find_function(#name))

// Matches a call that throws `Kind` with `words` in its message.
template <class Kind = InputError>
auto fails_with(const std::string& words) {
  return testing::ThrowsMessage<Kind>(testing::HasSubstr(words));
}

}  // namespace spindrift::test
