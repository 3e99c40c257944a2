#include "core/format.h"
#include "core/text.h"
#include "timing/report/outputs.h"
#include "timing/report/page.h"
#include "timing/report/plots.h"

namespace spindrift {
namespace {

// With these, a page stays under 5 MB.
constexpr std::size_t most_series = 160;
constexpr std::size_t most_differences = 100;

std::string name_of(const Summary& summary) { return escaped(printable(summary.series().name)); }

std::string stages_html(const Summary& summary) {
  std::string bar;
  std::string legend;
  for (auto i = static_cast<std::size_t>(Stage::map); i < stage_columns.size(); ++i) {
    const std::string_view stage = stage_columns[i].substr(0, stage_columns[i].find('_'));
    bar += stage_html(stage, summary.stage_medians[i]);
    legend += key_html(stage, formatted("{} {:.3f}", stage, summary.stage_medians[i]));
  }
  return formatted(R"(<div class="stages">{}</div><p class="legend">Median ms {}</p>)", bar,
                   legend);
}

std::string plots_html(const Series& series) {
  return formatted(R"(<div class="plots">{}{}</div>)", timeline_svg({&series, 1}),
                   histogram_svg(series));
}

std::string capture_html(const Capture& capture, std::span<const Summary* const> shown) {
  std::string html =
      formatted("<h2>{} <small>{}</small></h2>", escaped(capture.name), capture.format);
  for (const std::string& note : capture.notes) html += note_html(note);
  if (shown.size() < capture.series.size()) {
    html += note_html(formatted("Of its {} series, the {} longest are listed.",
                                capture.series.size(), shown.size()));
  }

  html += formatted("<section><table><tr><th>Series<th>{}", join(figure_headings, "<th>"));
  for (const Summary* each : shown) {
    html += formatted("<tr><td>{}<td>{}", name_of(*each), join(figures_of(each->frames), "<td>"));
    if (each->displayed) {
      html += formatted("<tr><td><small>as displayed</small><td>{}",
                        join(figures_of(*each->displayed), "<td>"));
    }
  }
  html += "</table></section>\n";
  if (capture.series.size() > 1) {
    const bool in_order = capture.series.front().has_stages();
    if (in_order || shown.size() < capture.series.size()) {
      html += formatted(
          "<section><h3>{}</h3>{}</section>\n",
          in_order ? "The whole recording, marked where it changed" : "All its series, end to end",
          timeline_svg(capture.series));
    }
  }
  for (const Summary* each : shown) {
    const Series& series = each->series();
    std::string plots = plots_html(series);
    if (series.has_stages()) plots += stages_html(*each);
    if (series.generated) {
      plots +=
          "<h3><small>as displayed</small></h3>" + plots_html({series.name, series.displayed_ms});
    }
    html += formatted("<section><h3>{}</h3>{}</section>", name_of(*each), plots);
  }
  return html;
}

std::vector<const Summary*> longest_in(const Capture& capture, const Report& report) {
  std::vector<const Summary*> found;
  for (const Summary& each : report.summaries()) {
    if (each.capture == &capture) found.push_back(&each);
  }
  keep_longest(found, most_series / report.captures().size());
  if (capture.series.front().has_stages()) std::ranges::sort(found);
  return found;
}

const std::vector<double>& compared_ms(const Summary& summary, const Difference& difference) {
  return difference.of_displayed && summary.displayed ? summary.series().displayed_ms
                                                      : summary.series().frame_ms;
}

std::string differences_html(std::span<const Difference> differences) {
  std::string html = differences.empty() ? "" : "<h2>Differences</h2>";
  // Many may be compared with the same one.
  std::map<const std::vector<double>*, Percentiles> baselines;
  for (const Difference& each : differences) {
    const std::vector<double>& before = compared_ms(*each.before, each);
    const std::string plots = overlay_svg(baselines.try_emplace(&before, before).first->second,
                                          Percentiles(compared_ms(*each.after, each)));
    html += formatted(
        "<section><h3>{} <small>in {}, against {} in {}</small></h3><p>{}</p>"
        "<div class=\"plots\">{}</div><p class=\"legend\">{}{}</p></section>\n",
        name_of(*each.after), escaped(each.after->capture->name), name_of(*each.before),
        escaped(each.before->capture->name), escaped(each.verdict()), plots,
        key_html("before", escaped(each.before->capture->name)),
        key_html("after", escaped(each.after->capture->name)));
  }
  return html;
}

}  // namespace

std::string report_html(const Report& report) {
  const std::span<const Difference> differences = report.differences();
  std::string html =
      differences_html(differences.first(std::min(differences.size(), most_differences)));
  if (differences.size() > most_differences)
    html += note_html("The rest are in the text and the JSON.");
  for (const Capture& capture : report.captures())
    html += capture_html(capture, longest_in(capture, report));
  return page_html("Frame timings", html);
}

}  // namespace spindrift
