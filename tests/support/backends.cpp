#include "support/backends.h"

#include <algorithm>
#include <cstdlib>

#include "compute/cuda/compiler.h"
#include "core/text.h"
#include "params/typed.h"

namespace spindrift::test {

bool is_required(BackendKind kind) {
  const char* names = std::getenv("SPINDRIFT_REQUIRED_BACKENDS");
  bool required = false;
  for (const std::string_view name : split(names != nullptr ? names : "", ',')) {
    if (trim(name).empty()) continue;
    required |= choice_or_auto("SPINDRIFT_REQUIRED_BACKENDS", name, backend_kinds) == kind;
  }
  return required;
}

std::optional<std::string> why_no_nvrtc() try {
  cuda::require_compiler(86);
  return std::nullopt;
} catch (const Error& error) {
  return error.what();
}

int number_from(const char* variable, int otherwise) {
  const char* text = std::getenv(variable);
  return text != nullptr ? std::stoi(text) : otherwise;
}

void WithGl::SetUp() {
  try {
    context = gl::open_headless(0);
  } catch (const Error& error) {
    // Every backend's tests need it.
    ASSERT_FALSE(std::ranges::any_of(backend_kinds, is_required)) << error.what();
    GTEST_SKIP() << error.what();
  }
}

void OnEachBackend::SetUp() {
  WithGl::SetUp();
  if (!context) return;
  try {
    backend = open_backend(GetParam(), {});
  } catch (const Error& error) {
    ASSERT_FALSE(is_required(GetParam())) << error.what();
    GTEST_SKIP() << error.what();
  }
}

std::string backend_name(const testing::TestParamInfo<BackendKind>& info) {
  return std::string(name_of(info.param));
}

}  // namespace spindrift::test
