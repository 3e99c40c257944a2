// 16-bit PNG, for heights and for normals.
//
// libpng compresses on one thread, which would be most of an export's time. So pieces of a band
// are deflated apart, each ending on a byte, and joined into the one stream that PNG asks for.

#define ZLIB_CONST
#include <oneapi/tbb/parallel_for.h>
#include <zlib.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "io/writers.h"

namespace spindrift {
namespace {

std::string big_endian(std::uint32_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
          static_cast<char>(value >> 8), static_cast<char>(value)};
}

const Bytef* bytes_of(std::string_view text) { return reinterpret_cast<const Bytef*>(text.data()); }

std::string chunk(std::string_view type, std::string_view data) {
  const uLong crc = crc32_z(crc32_z(0, bytes_of(type), type.size()), bytes_of(data), data.size());
  return big_endian(data.size()).append(type).append(data).append(big_endian(crc));
}

// Matching more than runs finds almost nothing in noise, and is several times slower.
std::string deflated(std::string_view raw, int flush) {
  z_stream stream{};
  if (deflateInit2(&stream, 1, Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL, Z_RLE) != Z_OK) {
    throw Error("there is no memory to compress a PNG");
  }
  const Handle<z_stream*, deflateEnd> owner(&stream);
  std::string packed(deflateBound(&stream, raw.size()) + 16, '\0');
  stream.next_in = bytes_of(raw);
  stream.avail_in = raw.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  deflate(&stream, flush);
  packed.resize(stream.total_out);
  return packed;
}

// PNG's "sub" filter: each byte less the same byte of the pixel before. No row needs another.
void append_filtered(std::span<const std::uint16_t> row, std::size_t channels, std::string& to) {
  to += '\1';
  const std::size_t start = to.size();
  to.resize(start + 2 * row.size());
  char* out = &to[start];
  for (std::size_t i = 0; i < row.size(); ++i) {
    const std::uint16_t left = i < channels ? 0 : row[i - channels];
    out[2 * i] = static_cast<char>((row[i] >> 8) - (left >> 8));
    out[2 * i + 1] = static_cast<char>(row[i] - left);
  }
}

class PngWriter : public RowWriter {
 public:
  PngWriter(FileWriter& file, Extent size, std::size_t channels)
      : file_(file), width_(size.x), channels_(channels) {
    const std::string depth_and_colour{16, channels == 3 ? '\2' : '\0', 0, 0, 0};
    file.write("\x89PNG\r\n\x1A\n" +
               chunk("IHDR", big_endian(size.x) + big_endian(size.y) + depth_and_colour) +
               chunk("IDAT", "\x78\x01"));
  }

  void write(std::span<const std::byte> rows) override {
    const std::size_t row_bytes = 4 * width_;
    const std::size_t piece_bytes = std::max<std::size_t>((1 << 18) / row_bytes, 1) * row_bytes;
    std::vector<Piece> pieces((rows.size() + piece_bytes - 1) / piece_bytes);
    tbb::parallel_for(std::size_t{0}, pieces.size(), [&](std::size_t i) {
      pieces[i] = compress(
          rows.subspan(i * piece_bytes, std::min(piece_bytes, rows.size() - i * piece_bytes)));
    });
    for (const Piece& piece : pieces) {
      file_.write(piece.chunk);
      checksum_ = adler32_combine(checksum_, piece.checksum, static_cast<z_off_t>(piece.raw_bytes));
      clamped_ += piece.clamped;
    }
  }

  void finish() override {
    file_.write(chunk("IDAT", deflated("", Z_FINISH) + big_endian(checksum_)) + chunk("IEND", ""));
  }

 private:
  struct Piece {
    std::string chunk;
    uLong checksum = 0;
    std::size_t raw_bytes = 0, clamped = 0;
  };

  // Returns how many samples it clamped.
  virtual std::size_t convert(std::span<const std::byte> row, std::uint16_t* levels) const = 0;

  [[nodiscard]] Piece compress(std::span<const std::byte> rows) const {
    Piece piece;
    std::vector<std::uint16_t> levels(width_ * channels_);
    std::string raw;
    raw.reserve(rows.size() * channels_);
    for (; !rows.empty(); rows = rows.subspan(4 * width_)) {
      piece.clamped += convert(rows.first(4 * width_), levels.data());
      append_filtered(levels, channels_, raw);
    }
    piece.chunk = chunk("IDAT", deflated(raw, Z_SYNC_FLUSH));
    piece.checksum = adler32_z(1, bytes_of(raw), raw.size());
    piece.raw_bytes = raw.size();
    return piece;
  }

  FileWriter& file_;
  std::size_t width_, channels_;
  uLong checksum_ = 1;
};

class HeightPng final : public PngWriter {
 public:
  HeightPng(FileWriter& file, Extent size) : PngWriter(file, size, 1) {}

 private:
  std::size_t convert(std::span<const std::byte> row, std::uint16_t* levels) const override {
    return quantise(as_elements<float>(row), levels);
  }
};

class NormalPng final : public PngWriter {
 public:
  NormalPng(FileWriter& file, Extent size, Green green) : PngWriter(file, size, 3), green_(green) {}

 private:
  std::size_t convert(std::span<const std::byte> row, std::uint16_t* levels) const override {
    for (const auto [x, y] : as_elements<std::array<std::uint16_t, 2>>(row)) {
      const float across = static_cast<float>(x) / 32767.5F - 1;
      const float down = static_cast<float>(y) / 32767.5F - 1;
      const float out = std::sqrt(std::max(1 - across * across - down * down, 0.0F));
      *levels++ = x;
      *levels++ = green_ == Green::down ? y : 65535 - y;
      *levels++ = static_cast<std::uint16_t>(out * 32767.5F + 32768.0F);
    }
    return 0;
  }

  Green green_;
};

}  // namespace

std::unique_ptr<RowWriter> height_png_writer(PendingFile& file, const GridLayout& layout) {
  return std::make_unique<HeightPng>(file, layout.size);
}

std::unique_ptr<RowWriter> normal_png_writer(PendingFile& file, const GridLayout& layout) {
  return std::make_unique<NormalPng>(file, layout.size, layout.green);
}

}  // namespace spindrift
