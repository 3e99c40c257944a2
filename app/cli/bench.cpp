#include <algorithm>

#include "cli/commands.h"
#include "cli/progress.h"
#include "core/error.h"
#include "core/system.h"
#include "core/text.h"
#include "params/typed.h"
#include "simulations/catalog.h"
#include "timing/comparison/results.h"

namespace spindrift::cli {
namespace {

constexpr std::size_t most_workloads = 1000;

Rules rules_of(const Options& options) {
  Rules rules;
  rules.size = options.picture_size().value_or(rules.size);
  if (options.frames) rules.frames = whole_number("--frames", *options.frames, 1, 1'000'000);
  if (options.rounds)
    rules.rounds = static_cast<int>(whole_number("--rounds", *options.rounds, 1, 1000));
  if (options.seconds) rules.seconds = real_number("--seconds", *options.seconds, {0.001, 100'000});
  return rules;
}

// "key=value" for each step, or one empty step.
std::vector<std::string> sweep_of(const Options& options) {
  if (!options.sweep) return {""};
  const std::vector<std::string_view> sides = split(*options.sweep, '=');
  if (sides.size() != 2) {
    throw InputError("--sweep cannot be '{}'; it takes KEY=A,B,C", printable(*options.sweep));
  }
  std::vector<std::string> steps;
  for (const std::string_view value : split(sides[1], ',')) {
    steps.push_back(formatted("{}={}", trim(sides[0]), trim(value)));
  }
  return steps;
}

std::vector<Workload> workloads_of(const Options& options) {
  std::vector<std::string> names = options.scenes;
  if (names.empty() && options.kernel) {
    names = {preset_for(*options.kernel_file()).name};
  } else if (names.empty()) {
    for (const SimulationType& type : simulation_types()) {
      if (!type.is_users) names.emplace_back(type.schema.scene);
    }
  }
  const std::vector<std::string> sweep = sweep_of(options);
  if (names.size() * sweep.size() > most_workloads) {
    throw InputError("a benchmark takes up to {} scenes and steps in all", most_workloads);
  }
  std::vector<Workload> workloads;
  for (const std::string& name : names) {
    const Settings settings = options.load_whole(name);
    for (const std::string& step : sweep) {
      workloads.push_back({name, settings, step});
      if (!step.empty()) workloads.back().settings.assign(step);
    }
  }
  return workloads;
}

// Drawn in software, some of the standard scenes would take a minute a frame.
void reduce(std::vector<Workload>& workloads, const Options& options) {
  print_message("No GPU draws here, so the standard scenes have fewer particles and samples\n");
  for (Workload& workload : workloads) {
    Settings& settings = workload.settings;
    Reduction reduction = options.smallest_preset();
    if (!workload.swept.empty()) reduction.exempt.insert(lowercase(sides_of(workload.swept).first));
    settings = reduction.applied_to(settings);
  }
}

ComparisonRunner open_runner(const BackendChoice& choice, const Rules& rules) {
  const std::optional<BackendKind> named = choice.kind();
  ComparisonRunner runner(
      named ? std::span(&*named, 1) : std::span<const BackendKind>(backend_kinds),
      [&](BackendKind kind) {
        return kind == named ? choice.open() : open_backend(kind, choice.options_for(kind));
      },
      rules);
  for (const Entry& entry : runner.unavailable()) {
    if (named) throw Error("{}", entry.failure);
    print_message("{} is unavailable: {}\n", name_of(entry.backend.kind), entry.failure);
  }
  return runner;
}

// A backend may lack the memory for a scene, but one must run it, and none may get it wrong.
void require_sound(const Comparison& comparison) {
  const std::string title = printable(comparison.workload.title());
  for (const Entry& entry : comparison.entries) {
    if (entry.agreement != Agreement::different) continue;
    throw Error("the output of {} on {} differs from the CPU's", title,
                name_of(entry.backend.kind));
  }
  if (comparison.fastest(&FrameTimes::frame_ms) == nullptr)
    throw Error("no backend could run {}", title);
}

}  // namespace

void bench(const Options& options) {
  const BackendChoice choice(options);
  const Rules rules = rules_of(options);
  std::vector<Workload> workloads = workloads_of(options);
  check_output(options.json_file, ".json");
  check_output(options.html, ".html");

  catch_interrupts();
  const auto context = choice.open_headless();
  if (options.scenes.empty() && gl::is_software()) reduce(workloads, options);
  ComparisonRunner runner = open_runner(choice, rules);
  BenchResults results{rules, {runner.unavailable().begin(), runner.unavailable().end()}};
  for (const Workload& workload : workloads) {
    std::optional<Comparison> comparison =
        runner.run(workload, [](double done, BackendKind /*turn*/) { return show_progress(done); });
    if (!comparison) break;
    show_progress(1);
    print_result("{}{}", results.comparisons.empty() ? "" : "\n", comparison_text(*comparison));
    std::fflush(stdout);
    results.comparisons.push_back(std::move(*comparison));
  }
  for (const std::span<const Comparison> steps : results.sweeps())
    print_result("\n{}", sweep_text(steps));

  if (!results.comparisons.empty()) {
    if (options.json_file) write_file(*options.json_file, bench_json(results));
    if (options.html) write_file(*options.html, bench_html(results));
  }
  if (interrupted())
    throw Error("stopped after {} of {} scenes", results.comparisons.size(), workloads.size());
  std::ranges::for_each(results.comparisons, require_sound);
}

}  // namespace spindrift::cli
