#include "core/text.h"
#include "core/format.h"
#include "timing/report/outputs.h"

namespace spindrift {
namespace {

template <class Cells>
std::string row_of(const Cells& cells, std::string_view name) {
  std::string row;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    row += formatted(" {:>{}}", cells[i], std::max<std::size_t>(figure_headings[i].size(), 8));
  }
  return formatted("{}  {}\n", row, printable(name));
}

std::string stages_of(const Summary& summary) {
  std::string text = "          median";
  for (std::size_t i = 0; i < stage_columns.size(); ++i) {
    text += formatted(" {} {:.3f}", stage_columns[i], summary.stage_medians[i]);
  }
  return text + "\n";
}

}  // namespace

std::string report_text(const Report& report) {
  std::string text;
  for (const Summary& summary : report.summaries()) {
    const Capture& capture = *summary.capture;
    if (summary.index == 0) {
      text += formatted("{}{} ({})\n", text.empty() ? "" : "\n", printable(capture.name),
                        capture.format);
      for (const std::string& note : capture.notes)
        text += formatted("  Note: {}\n", printable(note));
      text += row_of(figure_headings, "Series");
    }
    text += row_of(figures_of(summary.frames), summary.series().name);
    if (summary.displayed) text += row_of(figures_of(*summary.displayed), "  as displayed");
    if (summary.series().has_stages()) text += stages_of(summary);
  }
  for (const Difference& each : report.differences()) {
    text += formatted("\n{} in {}, against {} in {}:\n  {}\n", printable(each.after->series().name),
                      printable(each.after->capture->name), printable(each.before->series().name),
                      printable(each.before->capture->name), printable(each.verdict(), 2000));
  }
  return text;
}

}  // namespace spindrift
