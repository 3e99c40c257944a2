#include "support/process.h"

#include <png.h>

#include <algorithm>
#include <random>
#include <thread>
#include <utility>

#include "core/clock.h"
#include "core/error.h"
#include "core/text.h"

namespace spindrift::test {
namespace fs = std::filesystem;

Folder::Folder() {
  do {
    path_ = fs::temp_directory_path() / formatted("spindrift-test-{:08x}", std::random_device()());
  } while (!fs::create_directory(path_));
}

Folder::~Folder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string Folder::read(std::string_view name) const {
  return fs::exists(*this / name) ? read_file(*this / name, 1 << 30) : "";
}

std::vector<std::string> Folder::names() const {
  std::vector<std::string> list;
  for (const auto& entry : fs::directory_iterator(path_))
    list.push_back(entry.path().filename().string());
  std::ranges::sort(list);
  return list;
}

bool eventually(const std::function<bool()>& condition) {
  const Clock::time_point deadline = Clock::now() + std::chrono::minutes(1);
  while (!condition()) {
    if (Clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return true;
}

std::vector<Row> read_rows(const std::string& csv) {
  const std::vector<std::string_view> lines = split(csv, '\n');
  const std::vector<std::string_view> header = split(lines.front(), ',');
  std::vector<Row> rows;
  for (std::size_t i = 1; i + 1 < lines.size(); ++i) {
    const std::vector<std::string_view> cells = split(lines[i], ',');
    Row& row = rows.emplace_back();
    for (std::size_t j = 0; j < header.size(); ++j) row[std::string(header[j])] = cells.at(j);
    // Only the last column may hold commas.
    row["event"] = lines[i].substr(cells.at(header.size() - 1).data() - lines[i].data());
  }
  return rows;
}

Image read_png(const Path& path) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  if (png_image_begin_read_from_file(&png, path.string().c_str()) == 0)
    throw Error("{}", png.message);
  png.format = PNG_FORMAT_RGB;
  Image image{{png.width, png.height}, std::vector<std::uint8_t>(PNG_IMAGE_SIZE(png))};
  png_image_finish_read(&png, nullptr, image.bytes.data(), -3 * image.size.x, nullptr);
  return image;
}

std::vector<std::uint16_t> read_png_samples(const Path& path) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  if (png_image_begin_read_from_file(&png, path.string().c_str()) == 0)
    throw Error("{}", png.message);
  if ((png.format & PNG_FORMAT_FLAG_LINEAR) == 0) throw Error("{} has 8 bits", path.string());
  std::vector<std::uint16_t> samples(PNG_IMAGE_SIZE(png) / 2);
  if (png_image_finish_read(&png, nullptr, samples.data(), 0, nullptr) == 0) {
    throw Error("{}", png.message);
  }
  return samples;
}

}  // namespace spindrift::test
