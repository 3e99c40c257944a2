// The arithmetic of users' kernels, against the C library's.

#include <bit>
#include <cmath>
#include <random>

#include "core/format.h"
#include "support/backends.h"
#include "support/user_kernels.h"

namespace spindrift::test {
namespace {

using UserMaths = OnEachBackend;
TEST_ON_EACH_BACKEND(UserMaths);

struct Curve {
  std::string_view call;
  double (*exact)(double a, double b);
  float lowest, highest;
  double tolerance;  // Relative, where the result is over 1.
};

constexpr auto curves = std::to_array<Curve>({
    {"sin(a)", [](double a, double) { return std::sin(a); }, -1e6, 1e6, 4e-7},
    {"cos(a)", [](double a, double) { return std::cos(a); }, -50, 50, 4e-7},
    {"tan(a)", [](double a, double) { return std::tan(a); }, -1.5, 1.5, 6e-7},
    {"asin(a)", [](double a, double) { return std::asin(a); }, -1, 1, 3e-7},
    {"acos(a)", [](double a, double) { return std::acos(a); }, -1, 1, 3e-7},
    {"atan(a, b)", [](double a, double b) { return std::atan2(a, b); }, -9, 9, 3e-7},
    {"exp(a)", [](double a, double) { return std::exp(a); }, -10, 10, 1e-6},
    {"exp2(a)", [](double a, double) { return std::exp2(a); }, -100, 100, 2e-7},
    {"log(a)", [](double a, double) { return std::log(a); }, 1e-3, 30, 3e-7},
    {"pow(a, b)", [](double a, double b) { return std::pow(a, b); }, 0, 4, 1e-6},
    {"sinh(a)", [](double a, double) { return std::sinh(a); }, -4, 4, 6e-7},
    {"cosh(a)", [](double a, double) { return std::cosh(a); }, -4, 4, 6e-7},
    {"tanh(a)", [](double a, double) { return std::tanh(a); }, -4, 60, 3e-7},
    {"asinh(a)", [](double a, double) { return std::asinh(a); }, -9, 9, 4e-7},
    {"acosh(a)", [](double a, double) { return std::acosh(a); }, 1, 9, 4e-7},
    {"atanh(a)", [](double a, double) { return std::atanh(a); }, -0.99, 0.99, 4e-7},
    {"inversesqrt(a)", [](double a, double) { return 1 / std::sqrt(a); }, 1e-3, 9, 2e-7},
});

TEST_P(UserMaths, IsAccurateAndTheSameAsOnTheCpu) {
  std::string text =
      "PARAM(int, which, 0, 0, 99)\nfloat apply(float a, float b) { switch (which) {";
  for (int index = 0; const Curve& curve : curves)
    append(text, "case {}: return {};", index++, curve.call);
  UserKernel kernel = kernel_of(text + "} }");
  const auto cpu = open_backend(BackendKind::cpu, {});
  std::mt19937 random(1);
  for (int index = 0; const Curve& curve : curves) {
    kernel.set("kernel.which", std::to_string(index++));
    std::vector<float> a(20'000);
    std::vector<float> b(a.size());
    for (std::vector<float>* each : {&a, &b})
      std::ranges::generate(*each, [&] {
        return std::uniform_real_distribution(curve.lowest, curve.highest)(random);
      });
    const std::vector<float> results = applied(*backend, kernel, a, b);
    double worst = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
      const double exact = curve.exact(a[i], b[i]);
      worst = std::max(std::abs(results[i] - exact) / std::max(std::abs(exact), 1.0), worst);
    }
    EXPECT_LT(worst, curve.tolerance) << curve.call;
    EXPECT_TRUE(results == applied(*cpu, kernel, a, b)) << curve.call;
  }
}

TEST_P(UserMaths, RoundsRootsAndQuotientsCorrectly) {
  UserKernel kernel = kernel_of(
      "PARAM(bool, divides, false)\nfloat apply(float a, float b) { return divides ? b / a : "
      "sqrt(a); }");
  std::vector<float> a(1 << 22);
  std::vector<float> b(a.size());
  std::mt19937 random(1);
  for (std::size_t i = 0; i < a.size(); ++i) {
    a[i] = std::bit_cast<float>(static_cast<std::uint32_t>(0x3F800003 + 4 * i));
    b[i] = std::uniform_real_distribution<float>(-1000, 1000)(random);
  }
  // Normalising a unit vector meets the divisor that is hardest to round.
  std::fill(a.end() - 99, a.end(), std::nextafter(1.0F, 0.0F));
  b.back() = 1;
  const std::vector<float> roots = applied(*backend, kernel, a, b);
  kernel.set("kernel.divides", "on");
  const std::vector<float> quotients = applied(*backend, kernel, a, b);
  int wrong = 0;
  for (std::size_t i = 0; i < a.size(); ++i)
    wrong += roots[i] != std::sqrt(a[i]) || quotients[i] != b[i] / a[i] ? 1 : 0;
  EXPECT_EQ(wrong, 0);
}

// A compiler works these out itself, and must round as the device would.
TEST_P(UserMaths, AddsConstantsAsItDoesVariables) {
  std::string text =
      "float sum(float a, float b) { return a + b; }\nfloat apply(float a) { switch (int(a)) {";
  std::mt19937 random(1);
  std::uniform_real_distribution<float> draw(-9, 9);
  std::vector<float> sums;
  while (sums.size() < 100) {
    const std::array terms{draw(random), draw(random)};
    append(text, "case {}: return sum({:.9e}, {:.9e});", sums.size(), terms[0], terms[1]);
    sums.push_back(terms[0] + terms[1]);
  }
  EXPECT_EQ(applied(*backend, kernel_of(text + "} }"), counting(100)), sums);
}

TEST_P(UserMaths, KeepsAHashOfSinesRandom) {
  const std::vector<float> values = applied(
      *backend, kernel_of("float apply(float a) { return fract(sin(a * 311.7) * 43758.5453); }"),
      counting(100'000));
  std::array<int, 10> bins{};
  double covariance = 0;
  for (std::size_t i = 1; i < values.size(); ++i) {
    ++bins.at(static_cast<std::size_t>(values[i] * 10));
    covariance += (values[i] - 0.5) * (values[i - 1] - 0.5);
  }
  EXPECT_THAT(bins, testing::Each(testing::AllOf(testing::Gt(9500), testing::Lt(10'500))));
  EXPECT_NEAR(12 * covariance / 100'000, 0, 0.02);
}

}  // namespace
}  // namespace spindrift::test
