// Times the kernels alone, without the hand-over to OpenGL or any drawing.
//
//   spindrift_kernel_bench BACKEND [WORD [THREADS]]
//
// runs the cases whose name has WORD in it, or with "targets", those that have one.

#include <algorithm>

#include "cases.h"
#include "compute/open.h"
#include "core/error.h"
#include "core/text.h"
#include "gl/context.h"
#include "timing/statistics.h"

namespace spindrift::bench {
namespace {

double mean_ms(Backend& backend, const Work& work, int times) {
  const auto start = backend.make_timestamp();
  const auto end = backend.make_timestamp();
  start->mark();
  for (int i = 0; i < times; ++i) work();
  end->mark();
  backend.finish();
  return end->ms_since(*start) / times;
}

// The median of at least five rounds, and of as many as fit in a fifth of a second. A round is
// several runs, so that a GPU is not kept waiting for the host.
double time_ms(Backend& backend, const Case& each) {
  const Work work = each.prepare(backend);
  work();
  if (each.whole_run > 0) return mean_ms(backend, work, each.whole_run);
  std::vector<double> rounds;
  for (const auto began = Clock::now();
       rounds.size() < 5 || milliseconds(Clock::now() - began) < 200;) {
    rounds.push_back(mean_ms(backend, work, backend.info().gpu ? 10 : 1));
  }
  return median(std::move(rounds));
}

void run(std::string_view name, std::string_view word, int threads) {
  const auto* kind =
      std::ranges::find(backend_kinds, name, [](BackendKind each) { return name_of(each); });
  if (kind == backend_kinds.end())
    throw InputError("usage: spindrift_kernel_bench cuda|opencl|gl|cpu [WORD [THREADS]]");
  const auto context = *kind == BackendKind::gl ? gl::open_headless(0) : nullptr;
  const auto backend = open_backend(*kind, {.threads = threads});
  print_result("{} on {} ({})\n", name, backend->info().device, backend->info().driver);

  std::vector<Case> cases;
  add_noise_cases(cases);
  add_particle_cases(cases);
  add_gravity_cases(cases);
  add_primitive_cases(cases);
  for (const Case& each : cases) {
    const bool named = each.name.contains(word);
    if (word == "targets" ? each.h100_target_ms == 0 : !named) continue;
    const bool has_target = *kind == BackendKind::cuda && each.h100_target_ms > 0;
    print_result("{:<34}{:9.3f} ms{}\n", each.name, time_ms(*backend, each),
                 has_target ? formatted("   target on an H100: {}", each.h100_target_ms) : "");
  }
}

}  // namespace
}  // namespace spindrift::bench

int main(int argc, char** argv) try {
  spindrift::bench::run(argc > 1 ? argv[1] : "", argc > 2 ? argv[2] : "",
                        argc > 3 ? std::stoi(argv[3]) : 0);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
