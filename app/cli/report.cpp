#include "cli/commands.h"
#include "core/error.h"
#include "core/text.h"
#include "params/typed.h"
#include "timing/report/outputs.h"

namespace spindrift::cli {
namespace {

std::optional<double> allowed_share(const Options& options) {
  if (!options.fail_if_slower) return std::nullopt;
  if (options.captures.size() < 2) {
    throw InputError("--fail-if-slower needs two captures: the baseline, and then the new one");
  }
  std::string_view text = trim(*options.fail_if_slower);
  if (text.ends_with('%')) text.remove_suffix(1);
  return real_number("--fail-if-slower", text, {0, 10'000}) / 100;
}

}  // namespace

void report(const Options& options) {
  const std::optional<double> allowed = allowed_share(options);
  check_output(options.html, ".html");
  check_output(options.trace, ".json");
  if (options.captures.size() > Report::most_captures) {
    throw InputError("a report takes up to {} captures", Report::most_captures);
  }

  std::vector<Capture> captures;
  captures.reserve(options.captures.size());
  for (const std::string& path : options.captures) captures.push_back(read_capture(path));
  const Report result(std::move(captures));
  if (options.trace) write_trace(result, *options.trace);
  if (options.html) write_file(*options.html, report_html(result));
  print_result("{}", options.json ? report_json(result) : report_text(result));

  for (const Difference& each : result.differences()) {
    if (allowed && each.is_slower_by(*allowed)) {
      throw Error("{} in {} is more than {:g}% slower", printable(each.after->series().name),
                  printable(each.after->capture->name), *allowed * 100);
    }
  }
}

}  // namespace spindrift::cli
