#include "core/binary_file.h"

#include <cstring>

#include "core/error.h"
#include "core/text.h"

namespace spindrift {

BinaryFile::BinaryFile(const Path& path) : path_(path) {
  std::error_code error;
  size_ = left_ = std::filesystem::file_size(reachable(path), error);
  if (error) fail(error.message());
  file_.open(reachable(path), std::ios::binary);
  if (!file_) fail(std::strerror(errno));
}

void BinaryFile::fail(std::string_view cause) const {
  throw InputError("cannot read {}: {}", printable(path_.string()), cause);
}

void BinaryFile::read(std::span<char> to) {
  if (to.size() > left_ || !file_.read(to.data(), std::ssize(to))) fail("it is cut short");
  left_ -= to.size();
}

std::string BinaryFile::text(std::size_t length) {
  std::string bytes(length, '\0');
  read(bytes);
  return bytes;
}

}  // namespace spindrift
