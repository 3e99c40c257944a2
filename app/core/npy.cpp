#include "core/npy.h"

#include <charconv>

#include "core/format.h"
#include "core/text.h"

namespace spindrift {
namespace {

// What follows a key of the header's dictionary, without spaces or quotes.
std::string npy_field(std::string header, std::string_view key, char end) {
  std::erase_if(header, [](char c) { return c == ' ' || c == '\'' || c == '"' || c == '('; });
  const std::size_t found = header.find(std::string(key) + ':');
  if (found == std::string::npos) return {};
  const std::size_t first = found + key.size() + 1;
  return header.substr(first, header.find_first_of(std::string{end, '}'}, first) - first);
}

}  // namespace

NpyMatrix::NpyMatrix(const Path& path, std::string_view wanted)
    : BinaryFile(path), wanted_(wanted) {
  if (size() < 12 || text(6) != "\x93NUMPY") fail("it is not a NumPy array");
  const bool long_header = text(2).front() > 1;
  const std::size_t length = long_header ? next<std::uint32_t>() : next<std::uint16_t>();
  if (length > 1 << 16) fail("its header is over 64 KiB long");
  const std::string header = text(length);

  const std::string type = npy_field(header, "descr", ',');
  if (type.size() != 3 || (!type.ends_with("f4") && !type.ends_with("f8")))
    fail(formatted("it holds '{}', and not float32 or float64", printable(type)));
  set_order(type.front() == '>' ? std::endian::big : std::endian::little);
  doubles_ = type.ends_with('8');
  by_column_ = npy_field(header, "fortran_order", ',') == "True";

  shape_ = npy_field(header, "shape", ')');
  const char* end = shape_.data() + shape_.size();
  const char* comma = std::from_chars(shape_.data(), end, rows_).ptr;
  if (end - comma < 2 || *comma != ',' || std::from_chars(comma + 1, end, columns_).ptr != end)
    refuse_shape();
}

void NpyMatrix::refuse_shape() const {
  fail(formatted("its shape is ({}), and not {}", printable(shape_), wanted_));
}

void NpyMatrix::require_whole() const {
  if (left() < rows_ * columns_ * (doubles_ ? 8 : 4)) fail("it is cut short");
}

}  // namespace spindrift
