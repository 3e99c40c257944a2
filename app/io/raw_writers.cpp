// The formats that hold samples as they are in memory: .npy, .dds, .r16 and .raw.

#include <algorithm>
#include <bit>

#include "core/format.h"
#include "io/writers.h"

namespace spindrift {
namespace {

static_assert(std::endian::native == std::endian::little, "samples are written as they are held");

class PlainWriter final : public RowWriter {
 public:
  PlainWriter(FileWriter& file, std::span<const std::byte> header) : file_(file) {
    file.write(header);
  }
  void write(std::span<const std::byte> rows) override { file_.write(rows); }

 private:
  FileWriter& file_;
};

class R16Writer final : public RowWriter {
 public:
  explicit R16Writer(FileWriter& file) : file_(file) {}

  void write(std::span<const std::byte> rows) override {
    const auto samples = as_elements<float>(rows);
    levels_.resize(samples.size());
    clamped_ += quantise(samples, levels_.data());
    file_.write(std::as_bytes(std::span(levels_)));
  }

 private:
  FileWriter& file_;
  std::vector<std::uint16_t> levels_;
};

// Unity puts the first row at z = 0, which is the bottom of the picture from above.
class UnityWriter final : public RowWriter {
 public:
  UnityWriter(FileWriter& file, Extent size)
      : file_(file), width_(size.x), levels_(size.volume()), row_(levels_.size()) {}

  void write(std::span<const std::byte> rows) override {
    for (auto samples = as_elements<float>(rows); !samples.empty();
         samples = samples.subspan(width_)) {
      clamped_ += quantise(samples.first(width_), &levels_.at(row_ -= width_));
    }
  }
  void finish() override { file_.write(std::as_bytes(std::span(levels_))); }

 private:
  FileWriter& file_;
  std::size_t width_;
  std::vector<std::uint16_t> levels_;
  std::size_t row_;  // Where the last one that came starts.
};

}  // namespace

// Version 1.0 of NumPy's format.
std::string npy_header(std::span<const std::uint32_t> shape, std::size_t bytes) {
  constexpr std::string_view magic("\x93NUMPY\x01\x00", 8);
  constexpr std::size_t alignment = 64;
  std::string fields = formatted("{{'descr': '<f{}', 'fortran_order': False, 'shape': ({}), }}",
                                 bytes, join(shape, ", "));
  const std::size_t unpadded = magic.size() + 2 + fields.size() + 1;
  fields.append((alignment - unpadded % alignment) % alignment, ' ') += '\n';
  return std::string(magic) + static_cast<char>(fields.size() & 255) +
         static_cast<char>(fields.size() >> 8) + fields;
}

// Written without branches, so that it vectorises.
std::size_t quantise(std::span<const float> samples, std::uint16_t* levels) {
  std::uint32_t outside = 0;
  for (const float sample : samples) {
    outside += is_out_of_range(sample) ? 1 : 0;
    const auto level = static_cast<std::int32_t>(sample * 32767.5F + 32768.0F);
    *levels++ = static_cast<std::uint16_t>(sample > 1 ? 65535 : sample < -1 ? 0 : level);
  }
  return outside;
}

std::unique_ptr<RowWriter> npy_writer(PendingFile& file, const GridLayout& layout) {
  const std::array shape{layout.size.z, layout.size.y, layout.size.x, 4U};
  const std::string header =
      npy_header(std::span(shape).first(layout.is_colour ? 4 : 3).subspan(layout.volume ? 0 : 1));
  return std::make_unique<PlainWriter>(file, std::as_bytes(std::span(header)));
}

// Microsoft's DDS_HEADER, for uncompressed RGBA without mipmaps.
std::unique_ptr<RowWriter> dds_writer(PendingFile& file, const GridLayout& layout) {
  const Extent size = layout.size;
  const std::uint32_t volume = layout.volume ? 1 : 0;
  struct {
    std::uint32_t magic, size, flags, height, width, pitch, depth;
    std::array<std::uint32_t, 12> mipmaps_and_reserved{};
    std::array<std::uint32_t, 8> pixel_format{32, 0x41, 0, 32, 0xFF, 0xFF00, 0xFF0000, 0xFF000000};
    std::array<std::uint32_t, 5> caps;
  } const header{.magic = 0x20534444,
                 .size = 124,
                 .flags = 0x100F | volume << 23,
                 .height = size.y,
                 .width = size.x,
                 .pitch = 4 * size.x,
                 .depth = volume * size.z,
                 .caps = {0x1000 | volume << 3, volume << 21}};
  return std::make_unique<PlainWriter>(file, std::as_bytes(std::span(&header, 1)));
}

std::unique_ptr<RowWriter> unity_writer(PendingFile& file, const GridLayout& layout) {
  return std::make_unique<UnityWriter>(file, layout.size);
}

std::unique_ptr<RowWriter> r16_writer(PendingFile& file, const GridLayout& /*layout*/) {
  return std::make_unique<R16Writer>(file);
}

}  // namespace spindrift
