#include "simulations/verify.h"

#include <algorithm>
#include <cstring>
#include <limits>

#include "declared/common/fma_probe.h"
#include "simulations/registry.h"

namespace spindrift {
namespace {

double difference_of(float ours, float theirs) {
  const double difference = std::abs(ours - theirs);
  return std::isfinite(difference) ? difference : std::numeric_limits<double>::infinity();
}

}  // namespace

void add_positions(Check& check, Simulation& simulation, Backend& backend) {
  read_positions(simulation, backend, [&](std::span<const glm::vec3> positions) {
    for (const glm::vec3 at : positions)
      check.values.insert(check.values.end(), {at.x, at.y, at.z});
  });
}

bool fuses_fma(Backend& backend) {
  // The product is 1 - 2^-26, which a multiplication on its own rounds to 1.
  const kernels::common::FmaProbeArgs args{1 + 0x1p-13F, 1 - 0x1p-13F, -1};
  const auto result = backend.allocate(sizeof(float));
  backend.launch(kernels::common::fma_probe(), {}, args, {*result});
  return read_all<float>(backend, *result).front() != 0;
}

Results run_checks(Backend& backend) {
  Results results{fuses_fma(backend), {}};
  for (const SimulationType& type : simulation_types()) {
    if (!type.is_users)
      std::ranges::move(type.check(type, backend), std::back_inserter(results.checks));
  }
  return results;
}

std::vector<Verdict> compare(const Results& results, const Results& reference) {
  std::vector<Verdict> verdicts;
  for (std::size_t i = 0; i < results.checks.size(); ++i) {
    const Check& ours = results.checks[i];
    const Check& theirs = reference.checks.at(i);
    Verdict verdict{ours.name};
    std::vector<double> differences(ours.values.size());
    std::ranges::transform(ours.values, theirs.values, differences.begin(), difference_of);
    const auto largest =
        differences.begin() +
        static_cast<std::ptrdiff_t>(ours.stray_share * static_cast<double>(differences.size()));
    std::ranges::nth_element(differences, largest, std::greater());
    verdict.largest_difference = *largest;
    verdict.identical =
        verdict.largest_difference == 0 && ours.bits == theirs.bits &&
        std::memcmp(ours.values.data(), theirs.values.data(), ours.values.size() * 4) == 0;
    verdict.passed = results.fused && reference.fused
                         ? verdict.identical
                         : verdict.largest_difference <= ours.tolerance;
    verdicts.push_back(verdict);
  }
  return verdicts;
}

}  // namespace spindrift
