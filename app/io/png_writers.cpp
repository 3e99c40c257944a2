// PNG in a stream: 16 bits for heights and normals, and 8 for colours.
//
// libpng compresses on one thread, which would be most of an export's time. So pieces of a band
// are deflated apart, each ending on a byte, and joined into the one stream that PNG asks for.

#define ZLIB_CONST
#include <oneapi/tbb/parallel_for.h>
#include <zlib.h>

#include <algorithm>
#include <bit>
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
void append_filtered(std::span<const std::uint16_t> row, std::size_t channels, bool is_deep,
                     std::string& to) {
  to += '\1';
  const std::size_t start = to.size();
  to.resize(start + (is_deep ? 2 : 1) * row.size());
  char* out = &to[start];
  for (std::size_t i = 0; i < row.size(); ++i) {
    const std::uint16_t left = i < channels ? 0 : row[i - channels];
    if (is_deep) *out++ = static_cast<char>((row[i] >> 8) - (left >> 8));
    *out++ = static_cast<char>(row[i] - left);
  }
}

class PngWriter : public RowWriter {
 public:
  PngWriter(FileWriter& file, Extent size, std::size_t channels, bool is_deep = true)
      : file_(file), width_(size.x), channels_(channels), is_deep_(is_deep) {
    const char colour_type = channels == 1 ? 0 : channels == 3 ? 2 : 6;
    const std::string depth_and_colour{static_cast<char>(is_deep ? 16 : 8), colour_type, 0, 0, 0};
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
      append_filtered(levels, channels_, is_deep_, raw);
    }
    piece.chunk = chunk("IDAT", deflated(raw, Z_SYNC_FLUSH));
    piece.checksum = adler32_z(1, bytes_of(raw), raw.size());
    piece.raw_bytes = raw.size();
    return piece;
  }

  FileWriter& file_;
  std::size_t width_, channels_;
  bool is_deep_;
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
    for (const std::uint32_t word : as_elements<std::uint32_t>(row)) {
      *levels++ = word & 0xFFFF;
      *levels++ = (green_ == Green::down ? word : ~word) >> 16;
      *levels++ = static_cast<std::uint16_t>(unpacked_normal(word).z * 32767.5F + 32768.0F);
    }
    return 0;
  }

  Green green_;
};

class BytePng final : public PngWriter {
 public:
  BytePng(FileWriter& file, Extent size, std::size_t channels)
      : PngWriter(file, size, channels, false), kept_(channels) {}

 private:
  std::size_t convert(std::span<const std::byte> row, std::uint16_t* levels) const override {
    for (const auto& pixel : as_elements<std::array<std::uint8_t, 4>>(row))
      levels = std::copy_n(pixel.begin(), kept_, levels);
    return 0;
  }

  std::size_t kept_;
};

// It holds one row of slices back.
class SliceAtlas final : public RowWriter {
 public:
  SliceAtlas(FileWriter& file, Extent size)
      : size_(size),
        columns_(atlas_columns(size.z)),
        png_(file, {size.x * columns_, size.y * ((size.z - 1) / columns_ + 1)}, 4),
        pixels_(std::size_t{size.x} * size.y * columns_) {}

  void write(std::span<const std::byte> rows) override {
    for (auto rest = as_elements<std::uint32_t>(rows); !rest.empty();
         rest = rest.subspan(size_.x)) {
      std::ranges::copy(rest.first(size_.x),
                        &pixels_[(rows_ % size_.y * columns_ + rows_ / size_.y) * size_.x]);
      if (++rows_ == std::size_t{size_.y} * columns_) flush();
    }
  }

  void finish() override {
    if (rows_ > 0) flush();
    png_.finish();
  }

 private:
  void flush() {
    png_.write(std::as_bytes(std::span(pixels_)));
    std::ranges::fill(pixels_, 0);
    rows_ = 0;
  }

  Extent size_;
  std::uint32_t columns_;
  BytePng png_;
  std::vector<std::uint32_t> pixels_;
  std::size_t rows_ = 0;
};

}  // namespace

std::uint32_t atlas_columns(std::uint32_t slices) {
  return 1U << (std::bit_width(slices - 1) + 1) / 2;
}

std::unique_ptr<RowWriter> rgb_png_writer(PendingFile& file, const GridLayout& layout) {
  return std::make_unique<BytePng>(file, layout.size, 3);
}

std::unique_ptr<RowWriter> rgba_png_writer(PendingFile& file, const GridLayout& layout) {
  if (layout.size.z > 1) return std::make_unique<SliceAtlas>(file, layout.size);
  return std::make_unique<BytePng>(file, layout.size, 4);
}

std::unique_ptr<RowWriter> height_png_writer(PendingFile& file, const GridLayout& layout) {
  return std::make_unique<HeightPng>(file, layout.size);
}

std::unique_ptr<RowWriter> normal_png_writer(PendingFile& file, const GridLayout& layout) {
  return std::make_unique<NormalPng>(file, layout.size, layout.green);
}

}  // namespace spindrift
