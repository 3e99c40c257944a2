#include "ui/found_parameters.h"

#include <ranges>

#include "core/format.h"

namespace spindrift::ui {

FoundParameters::FoundParameters(const Settings& settings, const std::vector<bool>& relevant,
                                 const SearchField& search) {
  find(settings, relevant, search, false);
  if (is_empty()) find(settings, relevant, search, true);
}

void FoundParameters::find(const Settings& settings, const std::vector<bool>& relevant,
                           const SearchField& search, bool in_help) {
  const auto is_found = [&](const Parameter& parameter, std::string_view title) {
    return search.matches(formatted("{} {} {} {} {}", title, parameter.label, parameter.key,
                                    join(parameter.choices, " "), in_help ? parameter.help : ""));
  };
  for (std::size_t i = 0; const Parameter& parameter : settings.kernel().parameters()) {
    if (is_found(parameter, "")) kernel_rows.push_back(i);
    ++i;
  }
  const Schema& schema = settings.schema();
  std::vector<std::string_view> idle_keys;
  for (const Section& section : schema.sections) {
    if (!settings.has(section)) continue;
    for (std::size_t i = section.first; i < section.end; ++i) {
      const Parameter& parameter = schema.parameters[i];
      if (!is_found(parameter, section.title)) continue;
      if (relevant[i]) {
        rows.push_back({&section, i});
      } else {
        idle_keys.push_back(parameter.key);
      }
    }
  }
  constexpr std::size_t most = 6;
  idle = join(idle_keys | std::views::take(most), ", ");
  if (idle_keys.size() > most) idle += " and others";
}

}  // namespace spindrift::ui
