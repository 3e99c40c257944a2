// Which of a scene's parameters a search finds.
#pragma once

#include "params/settings.h"
#include "ui/search_field.h"

namespace spindrift::ui {

// By their labels, keys, sections and choices; or if that finds none, by their help too.
struct FoundParameters {
  FoundParameters(const Settings& settings, const std::vector<bool>& relevant,
                  const SearchField& search);

  [[nodiscard]] bool is_empty() const {
    return rows.empty() && kernel_rows.empty() && idle.empty();
  }

  struct Row {
    const Section* section;
    std::size_t index;
  };
  std::vector<Row> rows;
  std::vector<std::size_t> kernel_rows;
  // The first few keys of those that have no effect as the scene is now, and so have no row.
  std::string idle;

 private:
  void find(const Settings& settings, const std::vector<bool>& relevant, const SearchField& search,
            bool in_help);
};

}  // namespace spindrift::ui
