// A benchmark's results as JSON.

#include "timing/report/json.h"

#include "core/system.h"
#include "timing/comparison/results.h"
#include "timing/limit.h"

namespace spindrift {
namespace {

Json entry_json(const Comparison& comparison, const Entry& entry) {
  Json json{{"scene", comparison.workload.name}, {"backend", name_of(entry.backend.kind)}};
  if (!comparison.workload.swept.empty()) json["sweep"] = comparison.workload.swept;
  if (!entry.timed()) {
    json["reason"] = entry.failure;
    return json;
  }
  json.update({{"device", entry.backend.device},
               {"driver", entry.backend.driver},
               {"transfer", name_of(entry.backend.transfer)},
               {"items", comparison.items}});
  const FrameTimes times = entry.typical();
  for (const auto& [name, stage] : frame_columns) json[std::string(name)] = tidy(times.*stage);
  json.update({{"limit", Limit(times).name()},
               {"output", name_of(entry.agreement)},
               {"compile_ms", tidy(entry.compile_ms)},
               {"warm_up_ms", tidy(entry.warm_up_ms)},
               {"frames", entry.frames},
               {"cut_short", entry.cut_short}});
  for (const FrameTimes& round : entry.rounds) {
    json["rounds"].push_back(
        {{"frame_ms", tidy(round.frame_ms)}, {"compute_ms", tidy(round.compute_ms)}});
  }
  json["kernels"] = Json::array();
  for (const KernelTime& kernel : entry.kernels) {
    json["kernels"].push_back(
        {{"name", kernel.path}, {"launches", tidy(kernel.launches)}, {"ms", tidy(kernel.ms)}});
  }
  return json;
}

}  // namespace

std::string bench_json(const BenchResults& results) {
  Json json{{"spindrift", SPINDRIFT_VERSION},
            {"system", system_name()},
            {"size", {results.rules.size.x, results.rules.size.y}},
            {"results", Json::array()},
            {"failures", Json::array()},
            {"unavailable", Json::array()}};
  for (const Comparison& comparison : results.comparisons) {
    for (const Entry& entry : comparison.entries) {
      json[entry.timed() ? "results" : "failures"].push_back(entry_json(comparison, entry));
    }
  }
  for (const Entry& entry : results.unavailable) {
    json["unavailable"].push_back(
        {{"backend", name_of(entry.backend.kind)}, {"reason", entry.failure}});
  }
  return dumped(json, 2) + "\n";
}

}  // namespace spindrift
