#include "simulations/ply_check.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <map>
#include <optional>
#include <span>
#include <sstream>

#include "core/text.h"

namespace spindrift {
namespace {

struct PlyProperty {
  std::size_t count_bytes;  // Zero unless it is a list.
  std::size_t bytes;
  bool has_indices;
};

struct PlyElement {
  std::uint64_t count = 0;
  std::vector<PlyProperty> properties{};
};

struct PlyHeader {
  std::string format;
  std::uint64_t vertices = 0;
  std::vector<PlyElement> elements;
  std::string text = "ply\n";  // Without comments or spare blanks.
};

// Zero for a type that there is not.
std::size_t bytes_of_ply_type(const std::string& name) {
  static const std::map<std::string, std::size_t> sizes{
      {"char", 1},  {"uchar", 1},   {"int8", 1},   {"uint8", 1},  {"short", 2}, {"ushort", 2},
      {"int16", 2}, {"uint16", 2},  {"int", 4},    {"uint", 4},   {"int32", 4}, {"uint32", 4},
      {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}};
  return sizes.contains(name) ? sizes.at(name) : 0;
}

std::optional<PlyHeader> ply_header_of(std::string_view text) {
  PlyHeader header;
  for (const std::string_view line : split(text, '\n')) {
    std::istringstream stream{std::string(line)};
    const std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
    if (words.empty() || lowercase(words[0]) == "ply" || words[0] == "comment" ||
        words[0] == "obj_info")
      continue;
    if (words[0] == "format" && words.size() == 3) {
      header.format = words[1];
    } else if (words[0] == "element" && words.size() == 3) {
      const std::optional count = number_in<std::uint64_t>(words[2]);
      if (!count) return std::nullopt;
      header.elements.push_back({*count});
      if (words[1] == "vertex") header.vertices = *count;
    } else if (words[0] == "property" && !header.elements.empty() && words.size() >= 3) {
      const bool is_list = words.size() == 5 && words[1] == "list";
      const PlyProperty property{is_list ? bytes_of_ply_type(words[2]) : 0,
                                 bytes_of_ply_type(words[words.size() - 2]),
                                 is_list && words[4].starts_with("vertex_ind")};
      if (property.bytes == 0 || (property.count_bytes == 0 && words.size() != 3))
        return std::nullopt;
      header.elements.back().properties.push_back(property);
    } else {
      return std::nullopt;
    }
    append(header.text, "{}\n", join(words, " "));
  }
  constexpr std::array formats{"ascii", "binary_little_endian", "binary_big_endian"};
  return std::ranges::contains(formats, header.format) ? std::optional(header) : std::nullopt;
}

class PlyBody {
 public:
  PlyBody(std::span<char> bytes, const PlyHeader& header) : rest_(bytes), header_(header) {}

  // Empty if it is whole.
  std::string_view fault() {
    for (const PlyElement& element : header_.elements) {
      if (element.properties.empty() && element.count > 0) return "an element has no properties";
      for (std::uint64_t row = 0; row < element.count; ++row) {
        for (const PlyProperty& property : element.properties) {
          if (const std::string_view fault = fault_in(property); !fault.empty()) return fault;
        }
        end_row();
      }
    }
    return {};
  }

 private:
  std::string_view fault_in(const PlyProperty& property) {
    const double count = property.count_bytes > 0 ? take(property.count_bytes, true) : 1;
    if (!(count >= (property.has_indices ? 1 : 0) && count < 1 << 15))
      return "it is cut short, or has a list that cannot be";
    for (int i = 0; i < count; ++i) {
      const double number = take(property.bytes, property.has_indices);
      if (std::isnan(number)) return "it is cut short, or has a number that cannot be read";
      if (property.has_indices && number >= static_cast<double>(header_.vertices))
        return "a face names a vertex that is not there";
    }
    return {};
  }

  // The next number, or NaN. A binary one is read as if it were unsigned.
  double take(std::size_t bytes, bool is_natural) {
    if (header_.format == "ascii")
      return is_natural ? take_word<std::uint32_t>() : take_word<double>();
    if (rest_.size() < bytes) return NAN;
    double number = 0;
    const bool is_big = header_.format == "binary_big_endian";
    for (std::size_t i = 0; i < bytes; ++i)
      number = number * 256 + static_cast<unsigned char>(rest_[is_big ? i : bytes - 1 - i]);
    rest_ = rest_.subspan(bytes);
    return number;
  }

  // Assimp takes each line as a row, so the blanks become spaces, and a line feed after a row.
  template <class Number>
  double take_word() {
    constexpr auto is_blank = [](char c) { return std::string_view(" \t\r\n").contains(c); };
    for (; !rest_.empty() && (is_blank(rest_[0]) || rest_[0] == '+'); rest_ = rest_.subspan(1))
      rest_[0] = ' ';
    const std::span word(rest_.begin(), std::ranges::find_if(rest_, is_blank));
    rest_ = rest_.subspan(word.size());
    const std::optional number = number_in<Number>({word.begin(), word.end()});
    return number ? double(*number) : NAN;
  }

  void end_row() {
    if (header_.format != "ascii" || rest_.empty()) return;
    rest_[0] = '\n';
    rest_ = rest_.subspan(1);
  }

  std::span<char> rest_;
  const PlyHeader& header_;
};

}  // namespace

std::expected<std::string, std::string_view> checked_ply(std::string file) {
  const std::size_t end = std::string_view(file).substr(0, 1 << 20).find("\nend_header");
  const std::size_t start = end != std::string::npos ? file.find('\n', end + 1) : end;
  const auto header =
      start != std::string::npos ? ply_header_of(file.substr(0, end)) : std::nullopt;
  if (!header) return std::unexpected("its header is cut short or damaged");
  const std::string_view fault = PlyBody(std::span(file).subspan(start + 1), *header).fault();
  if (!fault.empty()) return std::unexpected(fault);
  // After a bare line feed, Assimp drops a first byte of binary data that happens to be another.
  file.replace(0, start + 1, header->text + "end_header\r\n");
  return file;
}

}  // namespace spindrift
