// Reads a table of text row by row, however a program or a spreadsheet saved it.
#pragma once

#include <fstream>
#include <functional>
#include <optional>
#include <vector>

#include "core/files.h"
#include "core/handle.h"

struct csv_parser;

namespace spindrift {

// Everything that it throws is an InputError that names the file, and the line if there is one.
class Table : NonMovable {
 public:
  explicit Table(const Path& path);
  ~Table();

  // Skips to the first line that `is_header` accepts, with commas, semicolons or tabs between its
  // cells. While it is asked, `column` looks at that line. Returns false if there is none.
  bool find_header(const std::function<bool()>& is_header);
  // `name` is in lower case, and matches any.
  [[nodiscard]] std::optional<std::size_t> column(std::string_view name) const;
  [[nodiscard]] std::size_t last_column() const { return header_.size() - 1; }

  // Moves to the next row that holds anything and is whole: it has a cell in `last_needed`. A last
  // row that is not whole is dropped, and any other is an error. A spreadsheet's rows of totals are
  // passed over. They have a label, and under `never_summed` they have nothing.
  bool next_row(std::size_t last_needed, std::optional<std::size_t> never_summed = std::nullopt);
  [[nodiscard]] std::span<const std::int64_t> totals() const { return totals_; }
  // The line of that dropped row.
  [[nodiscard]] std::optional<std::int64_t> cut_off() const { return cut_off_; }
  // Whether the file ends within this row's last cell, which may therefore be incomplete.
  [[nodiscard]] bool is_unterminated() const { return !terminated_; }
  // Whether it ends as the row before did: after as many cells, in as many decimals.
  [[nodiscard]] bool ends_as_usual() const { return ending_ == ending_before_; }
  [[nodiscard]] std::size_t cells() const { return cell_ends_.size(); }
  void drop_as_cut_off() { cut_off_ = row_line_; }

  // Empty beyond the row's end.
  [[nodiscard]] std::string_view text(std::size_t column) const;
  // With a decimal point or a decimal comma; the whole file must agree on which.
  double signed_number(std::size_t column);
  // The same, of zero or more.
  double number(std::size_t column);

  [[noreturn]] void fail(std::string_view cause) const;

 private:
  std::optional<double> parse_number(std::size_t column);
  [[noreturn]] void refuse(std::size_t column, std::string_view why) const;
  bool read_line();
  bool read_row();
  bool read_row_of_data(std::optional<std::size_t> never_summed);
  [[nodiscard]] bool is_total(std::optional<std::size_t> never_summed) const;
  void reset_parser(char separator);
  // Returns false if the quotes are wrong.
  bool parse_line();

  Path path_;
  std::ifstream file_;
  std::string block_;
  std::size_t next_byte_ = 0;
  std::string_view line_;
  bool terminated_ = true;
  std::int64_t line_number_ = 0, row_line_ = 0;

  std::unique_ptr<csv_parser> parser_;
  void (*free_parser_)(csv_parser*);
  std::string cells_;
  std::vector<std::size_t> cell_ends_;
  bool row_ended_ = false;
  std::pair<std::size_t, std::size_t> ending_, ending_before_;

  std::vector<std::string> header_;
  char decimal_mark_ = 0;
  std::optional<std::int64_t> cut_off_;
  std::vector<std::int64_t> totals_;  // Their lines.
};

}  // namespace spindrift
