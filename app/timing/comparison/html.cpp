// A benchmark's results as one page.

#include <algorithm>

#include "core/format.h"
#include "timing/comparison/results.h"
#include "timing/report/page.h"
#include "timing/report/plots.h"

namespace spindrift {
namespace {

std::string table_html(const Cells& cells) {
  std::string html = "<table>";
  for (const auto& row : cells) {
    html += "<tr>";
    for (const std::string& cell : row)
      html += (&row == &cells.front() ? "<th>" : "<td>") + escaped(cell);
  }
  return html + "</table>";
}

std::string bars_html(const Comparison& comparison) {
  std::string html;
  bool any_cut = false;
  for (const Entry& entry : comparison.entries) {
    if (!entry.timed()) continue;
    const FrameTimes times = entry.typical();
    const double share = times.frame_ms / comparison.full_bar_ms();
    any_cut |= share > 1;
    const double rest = times.frame_ms - times.transfer_ms() - times.compute_ms - times.render_ms;
    html += formatted(
        R"(<span>{}</span><div class="stages{}" style="width:{:.1f}%">{}{}{}{}{}</div><span>{:.3f} ms</span>)",
        name_of(entry.backend.kind), share > 1 ? " cut" : "", std::min(share, 1.0) * 100,
        stage_html("map", times.map_ms), stage_html("compute", times.compute_ms),
        stage_html("unmap", times.unmap_ms), stage_html("render", times.render_ms),
        stage_html("rest", std::max(rest, 0.0)), times.frame_ms);
  }
  std::string legend;
  for (const char* stage : {"map", "compute", "unmap", "render", "rest"})
    legend += key_html(stage, stage);
  if (any_cut) legend += key_html("arrow", "too long to draw to scale");
  return formatted(R"(<div class="bars">{}</div><p class="legend">{}</p>)", html, legend);
}

std::string comparison_html(const Comparison& comparison) {
  std::string html = formatted("<h2>{} <small>{}</small></h2><section><p>{}</p>",
                               escaped(comparison.workload.title()), comparison.work(),
                               join(comparison.verdicts(), "<br>"));
  if (comparison.fastest(&FrameTimes::frame_ms) != nullptr)
    html += bars_html(comparison) + table_html(cells_of(comparison));
  for (const Entry& entry : comparison.entries) {
    if (entry.remark().empty()) continue;
    html += note_html(formatted("{}: {}", name_of(entry.backend.kind), entry.remark()));
  }
  return html + "</section>\n";
}

std::string sweep_html(std::span<const Comparison> steps) {
  const Cells cells = cells_of_sweep(steps);
  std::vector<std::string> labels;
  for (const auto& row : std::span(cells).subspan(1)) labels.push_back(escaped(row.front()));
  std::vector<Curve> curves;
  std::string legend;
  for (const Entry& entry : steps.front().entries) {
    Curve curve{name_of(entry.backend.kind)};
    for (const Comparison& step : steps)
      curve.ms.push_back(step.entries.at(curves.size()).typical().frame_ms);
    legend += key_html(curve.style, curve.style);
    curves.push_back(std::move(curve));
  }
  return formatted(
      R"(<h2>{} <small>how the frame grows, in ms</small></h2><section>{}<p class="legend">{}</p>{}</section>)",
      escaped(steps.front().workload.name), curves_svg(curves, labels), legend, table_html(cells));
}

std::string machine_html(const BenchResults& results) {
  std::string html = "<section>";
  for (const Entry& entry : results.comparisons.front().entries) {
    html += formatted("<p><b>{}</b> {} <small>{}</small></p>", name_of(entry.backend.kind),
                      escaped(entry.backend.device), escaped(entry.backend.driver));
  }
  for (const Entry& entry : results.unavailable) {
    html += formatted("<p><b>{}</b> <small>is unavailable: {}</small></p>",
                      name_of(entry.backend.kind), escaped(entry.failure));
  }
  return html +
         formatted(R"(<p class="legend">Medians of {} rounds of {} frames, in ms.</p></section>)",
                   results.rules.rounds, results.rules.frames);
}

}  // namespace

std::string bench_html(const BenchResults& results) {
  std::string html = machine_html(results);
  for (const std::span<const Comparison> steps : results.sweeps()) html += sweep_html(steps);
  for (const Comparison& comparison : results.comparisons) html += comparison_html(comparison);
  return page_html("Backends compared", html);
}

}  // namespace spindrift
