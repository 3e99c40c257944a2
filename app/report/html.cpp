#include <fmt/format.h>

#include "core/embedded.h"
#include "core/text.h"
#include "report/outputs.h"
#include "report/plots.h"

namespace spindrift {
namespace {

// With these, a page stays under 5 MB.
constexpr std::size_t most_series = 160;
constexpr std::size_t most_differences = 100;

std::string escaped(std::string_view text) {
  std::string result;
  for (const char c : printable(text, 1000)) {
    const bool special = std::string_view("<>&\"'").find(c) != std::string_view::npos;
    result += special ? fmt::format("&#{};", int{c}) : std::string(1, c);
  }
  return result;
}

std::string name_of(const Summary& summary) { return escaped(printable(summary.series().name)); }

std::string stages_html(const Summary& summary) {
  std::string bar;
  std::string legend;
  for (auto i = static_cast<std::size_t>(Stage::map); i < stage_columns.size(); ++i) {
    const std::string_view stage = stage_columns[i].substr(0, stage_columns[i].find('_'));
    bar += fmt::format(R"(<i class="{}" style="flex:{:.0f}"></i>)", stage,
                       summary.stage_medians[i] * 1e4);
    legend += fmt::format(R"(<span><i class="{0}"></i>{0} {1:.3f}</span>)", stage,
                          summary.stage_medians[i]);
  }
  return fmt::format(R"(<div class="stages">{}</div><p class="legend">Median ms {}</p>)", bar,
                     legend);
}

std::string capture_html(const Capture& capture, std::span<const Summary* const> shown) {
  std::string html =
      fmt::format("<h2>{} <small>{}</small></h2>", escaped(capture.name), capture.format);
  for (const std::string& note : capture.notes)
    html += fmt::format(R"(<p class="note">{}</p>)", escaped(note));
  if (shown.size() < capture.series.size()) {
    html += fmt::format(R"(<p class="note">Of its {} series, the {} longest are listed.</p>)",
                        capture.series.size(), shown.size());
  }

  html += fmt::format("<section><table><tr><th>Series<th>{}", fmt::join(figure_headings, "<th>"));
  for (const Summary* each : shown) {
    html += fmt::format("<tr><td>{}<td>{}", name_of(*each), fmt::join(figures_of(*each), "<td>"));
  }
  html += "</table></section>\n";
  if (capture.series.size() > 1) {
    const bool in_order = capture.series.front().has_stages();
    if (in_order || shown.size() < capture.series.size()) {
      html += fmt::format(
          "<section><h3>{}</h3>{}</section>\n",
          in_order ? "The whole recording, marked where it changed" : "All its series, end to end",
          timeline_svg(capture.series));
    }
  }
  for (const Summary* each : shown) {
    const Series& series = each->series();
    html += fmt::format(R"(<section><h3>{}</h3><div class="plots">{}{}</div>{}</section>)",
                        name_of(*each), timeline_svg({&series, 1}), histogram_svg(series),
                        series.has_stages() ? stages_html(*each) : "");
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

}  // namespace

std::string report_html(const Report& report) {
  std::string html = fmt::format(
      R"(<!doctype html><html lang="en"><meta charset="utf-8">)"
      R"(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">)"
      R"(<meta name="viewport" content="width=device-width"><title>Frame timings</title>)"
      "<style>{}</style><main><h1>Frame timings</h1>\n",
      embedded("assets/report.css"));
  const std::span<const Difference> differences = report.differences();
  if (!differences.empty()) html += "<h2>Differences</h2>";
  for (const Difference& each : differences.first(std::min(differences.size(), most_differences))) {
    html += fmt::format(
        "<section><h3>{} <small>in {}, against {} in {}</small></h3><p>{}</p></section>\n",
        name_of(*each.after), escaped(each.after->capture->name), name_of(*each.before),
        escaped(each.before->capture->name), escaped(each.verdict()));
  }
  if (differences.size() > most_differences)
    html += R"(<p class="note">The rest are in the text and the JSON.</p>)";
  for (const Capture& capture : report.captures())
    html += capture_html(capture, longest_in(capture, report));
  return html + "</main></html>\n";
}

}  // namespace spindrift
