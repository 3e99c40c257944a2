#include "simulations/verify.h"

#include "cli/commands.h"
#include "core/error.h"
#include "core/system.h"

namespace spindrift::cli {
namespace {

bool print_comparisons(const Results& results, const Results& reference, bool users) {
  if (users) {
    print_result("  99% of a kernel's results must agree within {:g}\n", user_tolerance);
  } else if (!results.fused || !reference.fused) {
    print_result("  fma is not fused on {}, so results need only agree within {:g}\n",
                 results.fused ? "the CPU" : "this device", unfused_tolerance);
  }
  bool passed = true;
  for (const Verdict& check : compare(results, reference)) {
    const std::string outcome = check.identical
                                    ? "bit-identical"
                                    : formatted("differs by {:.1e}", check.largest_difference);
    print_result("  {:<24}{}{}\n", check.name, outcome, check.passed ? "" : "  FAILED");
    passed &= check.passed;
  }
  return passed;
}

}  // namespace

void verify(const Options& options) {
  const BackendChoice choice(options);
  UserKernel kernel{.file = options.kernel_file()};
  for (const std::string& assignment : options.assignments) {
    const auto [key, value] = sides_of(assignment);
    kernel.set(key, value);
  }
  const auto check = [&](Backend& backend) {
    Results results = kernel ? run_checks(backend, kernel) : run_checks(backend);
    if (interrupted()) throw Error("stopped before every backend was checked");
    return results;
  };
  // A compile that is killed leaves its folder behind.
  if (kernel) catch_interrupts();
  const auto context = choice.try_headless();
  const auto cpu = open_backend(BackendKind::cpu, choice.options_for(BackendKind::cpu));
  const Results reference = check(*cpu);
  print_result("cpu: {} ({}) is the reference\n", cpu->info().device, cpu->info().driver);

  std::vector<std::string_view> failed;
  for (const BackendKind kind : backend_kinds) {
    if (kind == BackendKind::cpu || choice.kind().value_or(kind) != kind) continue;
    std::unique_ptr<Backend> backend;
    try {
      backend = choice.kind() ? choice.open() : open_backend(kind, choice.options_for(kind));
    } catch (const Error& error) {
      if (choice.kind()) throw;
      print_result("{}: skipped, {}\n", name_of(kind), error.what());
      continue;
    }
    print_result("{}: {}\n", name_of(kind), backend->info().device);
    if (!print_comparisons(check(*backend), reference, static_cast<bool>(kernel)))
      failed.push_back(name_of(kind));
  }
  if (!failed.empty()) throw Error("results differ on {}", join(failed, " and "));
}

}  // namespace spindrift::cli
