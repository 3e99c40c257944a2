#include "core/table.h"

#include <csv.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "core/error.h"
#include "core/text.h"

namespace spindrift {
namespace {

constexpr std::size_t longest_row = 1 << 16;
constexpr std::size_t block_size = 1 << 20;
constexpr std::int64_t latest_header = 1000;
constexpr double largest_number = 1e19;

// It is opened when a table is first read, so that a game with the library need not ship it.
struct Libcsv {
  SharedLibrary library{"libcsv.so.3", "libcsv.dll"};
  SPINDRIFT_IMPORT(csv_free);
  SPINDRIFT_IMPORT(csv_init);
  SPINDRIFT_IMPORT(csv_parse);
  SPINDRIFT_IMPORT(csv_set_blk_size);
  SPINDRIFT_IMPORT(csv_set_delim);
  SPINDRIFT_IMPORT(csv_set_space_func);
};

const Libcsv& libcsv() {
  static const Libcsv functions;
  return functions;
}

}  // namespace

Table::Table(const Path& path)
    : path_(path),
      file_(reachable(path), std::ios::binary),
      parser_(std::make_unique<csv_parser>()),
      free_parser_(libcsv().csv_free) {
  if (!file_ || is_folder(path)) {
    throw InputError("cannot read {}: {}", printable(path.string()),
                     std::strerror(is_folder(path) ? EISDIR : errno));
  }
}

Table::~Table() { free_parser_(parser_.get()); }

void Table::fail(std::string_view cause) const {
  throw InputError("{}, line {}: {}", printable(path_.string()), row_line_, cause);
}

bool Table::read_line() {
  if (block_.size() - next_byte_ < longest_row + 2 && file_) {
    block_.erase(0, std::exchange(next_byte_, 0));
    const std::size_t kept = block_.size();
    block_.resize(block_size);
    file_.read(&block_[kept], static_cast<std::streamsize>(block_size - kept));
    if (file_.bad()) fail("the file cannot be read beyond here");
    block_.resize(kept + file_.gcount());
  }
  const std::string_view rest = std::string_view(block_).substr(next_byte_, longest_row + 1);
  if (rest.empty()) return false;
  ++line_number_;

  const auto* end = std::ranges::find_if(rest, [](char c) { return c == '\n' || c == '\r'; });
  line_ = {rest.begin(), end};
  terminated_ = end != rest.end();
  next_byte_ += line_.size();
  if (terminated_) next_byte_ += block_.compare(next_byte_, 2, "\r\n") == 0 ? 2 : 1;
  if (line_.size() > longest_row) {
    row_line_ = line_number_;
    fail("the line is over 64 KiB long");
  }
  return true;
}

void Table::reset_parser(char separator) {
  libcsv().csv_free(parser_.get());
  libcsv().csv_init(parser_.get(), CSV_STRICT | CSV_REPALL_NL);
  libcsv().csv_set_delim(parser_.get(), separator);
  libcsv().csv_set_space_func(parser_.get(), [](unsigned char c) { return c == ' ' ? 1 : 0; });
  libcsv().csv_set_blk_size(parser_.get(), longest_row);
}

bool Table::parse_line() {
  const auto add_cell = [](void* bytes, std::size_t size, void* self) {
    Table& table = *static_cast<Table*>(self);
    table.cells_.append(static_cast<const char*>(bytes), size);
    table.cell_ends_.push_back(table.cells_.size());
  };
  const auto end_row = [](int /*terminator*/, void* self) {
    static_cast<Table*>(self)->row_ended_ = true;
  };
  const auto parse = [&](std::string_view bytes) {
    return libcsv().csv_parse(parser_.get(), bytes.data(), bytes.size(), add_cell, end_row, this) ==
           bytes.size();
  };
  return (line_.empty() || parse(line_)) && parse("\n");
}

bool Table::find_header(const std::function<bool()>& is_header) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  while (line_number_ < latest_header && read_line()) {
    row_line_ = line_number_;
    if (line_.contains('\0')) fail("this is not UTF-8 text; save it as that");
    if (line_.starts_with(byte_order_mark)) line_.remove_prefix(byte_order_mark.size());
    // NumPy writes its header as a comment.
    if (line_.starts_with('#')) line_.remove_prefix(1);
    for (const char separator : {',', ';', '\t'}) {
      reset_parser(separator);
      cells_.clear();
      cell_ends_.clear();
      header_.clear();
      if (!parse_line()) continue;
      for (std::size_t i = 0; i < cell_ends_.size(); ++i) header_.push_back(lowercase(text(i)));
      while (!header_.empty() && header_.back().empty()) header_.pop_back();
      if (is_header()) return true;
    }
  }
  return false;
}

std::optional<std::size_t> Table::column(std::string_view name) const {
  const auto found = std::ranges::find(header_, name);
  if (found == header_.end()) return std::nullopt;
  if (std::ranges::count(header_, name) > 1) fail(formatted("two columns are named {}", name));
  return found - header_.begin();
}

bool Table::read_row() {
  do {
    cells_.clear();
    cell_ends_.clear();
    row_line_ = line_number_ + 1;
    std::size_t length = 0;
    for (row_ended_ = false; !row_ended_;) {
      if (!read_line()) {
        // A cell that is still open after several lines has swallowed rows.
        if (line_number_ > row_line_) fail("a quote is never closed");
        if (line_number_ == row_line_) drop_as_cut_off();
        return false;
      }
      length += line_.size() + 1;
      if (length > 2 * longest_row) fail("a quote is never closed");
      if (!parse_line()) fail("a quote is out of place");
    }
  } while (cells_.find_first_not_of(" \t") == std::string::npos);
  return true;
}

bool Table::is_total(std::optional<std::size_t> never_summed) const {
  // A row that was cut off has no cell there at all, and nothing beyond it.
  if (never_summed && text(*never_summed).empty()) {
    const bool has_more = cells() > *never_summed && cell_ends_.back() > cell_ends_[*never_summed];
    if (has_more) return true;
  }
  static constexpr std::array<std::string_view, 13> labels{
      "total",  "totals", "grand total", "sum", "average", "avg",  "mean",
      "median", "min",    "minimum",     "max", "maximum", "count"};
  const std::string_view label = text(0).substr(0, text(0).find(':'));
  return !label.empty() && label.front() > '9' && !label.contains('.') &&
         std::ranges::contains(labels, lowercase(label));
}

bool Table::read_row_of_data(std::optional<std::size_t> never_summed) {
  constexpr std::size_t most_totals = 20;
  while (read_row()) {
    if (!is_total(never_summed)) return true;
    if (totals_.size() == most_totals) fail("too many rows are totals, or lack their first cells");
    totals_.push_back(row_line_);
  }
  return false;
}

bool Table::next_row(std::size_t last_needed, std::optional<std::size_t> never_summed) {
  if (!read_row_of_data(never_summed)) return false;
  for (std::size_t extra = header_.size(); extra < cell_ends_.size(); ++extra) {
    if (!text(extra).empty())
      fail(formatted("it has more than the header's {} cells", header_.size()));
  }
  const std::string_view last = text(cells() - 1);
  const std::size_t whole_digits = std::min(last.find_first_not_of("0123456789"), last.size());
  ending_before_ = std::exchange(ending_, {cells(), last.size() - whole_digits});
  if (!text(last_needed).empty()) return true;

  const std::int64_t line = row_line_;
  const bool more = read_row_of_data(never_summed) || cut_off_;
  row_line_ = line;
  if (more) fail(formatted("it has no {}", printable(header_.at(last_needed))));
  drop_as_cut_off();
  return false;
}

std::string_view Table::text(std::size_t column) const {
  if (column >= cell_ends_.size()) return {};
  const std::size_t first = column == 0 ? 0 : cell_ends_[column - 1];
  const std::string_view cell(cells_.data() + first, cell_ends_[column] - first);
  const bool padded = !cell.empty() && (cell.front() <= ' ' || cell.back() <= ' ');
  return padded ? trim(cell) : cell;
}

void Table::refuse(std::size_t column, std::string_view why) const {
  fail(formatted("{} is '{}', {}", printable(header_.at(column)), printable(text(column)), why));
}

std::optional<double> Table::parse_number(std::size_t column) {
  std::string_view cell = text(column);
  if (cell.starts_with('+')) cell.remove_prefix(1);
  std::array<char, 48> digits;
  if (cell.size() > digits.size()) refuse(column, "which is too long for a number");
  char* end = digits.data();
  for (const char c : cell) {
    const bool is_mark = c == '.' || c == ',';
    if (is_mark && decimal_mark_ == 0) decimal_mark_ = c;
    if (is_mark && c != decimal_mark_) {
      refuse(column,
             "but the file's numbers mix points and commas; save it without thousands separators");
    }
    *end++ = is_mark ? '.' : c;
  }
  const std::optional value = number_in<double>({digits.data(), end});
  return value && std::isfinite(*value) ? value : std::nullopt;
}

double Table::signed_number(std::size_t column) {
  const std::optional<double> value = parse_number(column);
  if (!value) refuse(column, "which is not a finite number");
  return *value;
}

double Table::number(std::size_t column) {
  const std::optional<double> value = parse_number(column);
  if (!value || *value < 0 || *value >= largest_number)
    refuse(column, "which is not a number of zero or more");
  return *value;
}

}  // namespace spindrift
