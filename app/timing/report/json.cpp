// The report as JSON.

#include "timing/report/json.h"

#include "timing/report/outputs.h"

namespace spindrift {
namespace {

Json statistics_json(const FrameStatistics& all) {
  return {{"frames", all.frames},
          {"average_fps", tidy(all.average_fps)},
          {"mean_ms", tidy(all.mean_ms.value)},
          {"median_ms", tidy(all.median_ms.value)},
          {"p99_ms", tidy(all.p99_ms)},
          {"worst_ms", tidy(all.worst_ms)},
          {"low_1_percent_fps", tidy(all.low_1_percent_fps)},
          {"low_0_1_percent_fps", tidy(all.low_01_percent_fps)},
          {"stutters", all.stutters}};
}

Json series_json(const Summary& summary) {
  const Series& series = summary.series();
  Json json{{"name", series.name}, {"capture", summary.capture->name}};
  json.update(statistics_json(summary.frames));
  json["sampled"] = series.sample_ms > 0;
  if (summary.displayed) json["displayed"] = statistics_json(*summary.displayed);
  for (std::size_t i = 0; series.has_stages() && i < stage_columns.size(); ++i) {
    json[std::string(stage_columns[i])] = tidy(summary.stage_medians[i]);
  }
  return json;
}

Json difference_json(const Difference& difference) {
  const auto which = [](const Summary& summary) {
    return Json{{"capture", summary.capture->name}, {"name", summary.series().name}};
  };
  const auto change = [](Change each) {
    return Json{{"percent", tidy(each.share * 100)},
                {"noise_percent", tidy(each.noise * 100)},
                {"within_noise", each.within_noise()}};
  };
  return {{"before", which(*difference.before)},
          {"after", which(*difference.after)},
          {"median", change(difference.median)},
          {"mean", change(difference.mean)},
          {"p99_percent", tidy(difference.p99_share * 100)},
          {"of_displayed", difference.of_displayed},
          {"settings_known", difference.settings_known},
          {"settings", difference.settings}};
}

}  // namespace

std::string report_json(const Report& report) {
  Json json{{"series", Json::array()}, {"differences", Json::array()}, {"notes", Json::array()}};
  for (const Summary& summary : report.summaries()) json["series"].push_back(series_json(summary));
  for (const Difference& each : report.differences())
    json["differences"].push_back(difference_json(each));
  for (const Capture& capture : report.captures()) {
    for (const std::string& note : capture.notes)
      json["notes"].push_back({{"capture", capture.name}, {"text", note}});
  }
  return dumped(json, 2) + "\n";
}

}  // namespace spindrift
