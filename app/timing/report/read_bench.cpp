// What `bench --json` writes. Each result is a series, whose frames are its rounds' medians.

#include "core/error.h"
#include "core/text.h"
#include "timing/report/json.h"
#include "timing/report/readers.h"

namespace spindrift {
namespace {

Series series_of(const Json& result) {
  const auto text = [&](const char* key) { return result.at(key).get<std::string>(); };
  Series series{formatted("{}{} on {}", text("scene"),
                          result.contains("sweep") ? " with " + text("sweep") : "",
                          text("backend"))};
  for (const char* key : {"device", "driver", "transfer"}) series.changed[key] = text(key);
  series.changed["items"] = std::to_string(result.at("items").get<std::int64_t>());
  for (const Json& round : result.at("rounds"))
    series.frame_ms.push_back(round.at("frame_ms").get<double>());
  const auto is_a_time = [](double ms) { return ms >= 0 && ms < 1e9; };
  if (series.frame_ms.empty() || !std::ranges::all_of(series.frame_ms, is_a_time))
    throw InputError("{} has no rounds, or a time that cannot be", printable(series.name));
  return series;
}

}  // namespace

Capture read_bench(const Path& path) try {
  const Json json = Json::parse(read_file(path, 64 << 20));
  Capture capture{path.string(), "Spindrift bench"};
  const auto size = json.at("size").get<std::array<int, 2>>();
  capture.at_start = {{"version", json.at("spindrift").get<std::string>()},
                      {"size", formatted("{}x{}", size[0], size[1])}};
  for (const Json& result : json.at("results")) capture.series.push_back(series_of(result));
  if (capture.series.empty() || capture.series.size() > Capture::most_series)
    throw InputError("{} must have from 1 to {} results", printable(path.string()),
                     Capture::most_series);
  capture.notes.emplace_back(
      "Each of its frames is the median of one round, so the lows and the stutters are of rounds.");
  return capture;
} catch (const Json::exception& error) {
  throw InputError("{} is not what bench --json writes: {}", printable(path.string()),
                   printable(error.what()));
}

}  // namespace spindrift
