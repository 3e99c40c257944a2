// The forms that a report takes.
#pragma once

#include "timing/report/report.h"

namespace spindrift {

std::string report_text(const Report& report);
std::string report_json(const Report& report);
// One page that needs nothing else, and runs no script.
std::string report_html(const Report& report);

// Chrome's trace events. Throws InputError if there are too many frames.
inline constexpr std::size_t most_traced_frames = 1'000'000;
void write_trace(const Report& report, const Path& path);

}  // namespace spindrift
