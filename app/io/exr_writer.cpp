// OpenEXR: grids as 32-bit floats, in the one channel Y or in R, G, B and A, and frames as halves.

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>

#include <fstream>
#include <optional>

#include "core/error.h"
#include "io/writers.h"

namespace spindrift {
namespace {

class ExrWriter final : public RowWriter {
 public:
  ExrWriter(const Path& path, Extent size, std::string_view channels)
      : stream_(path, std::ios::binary),
        adapter_(stream_, "the export"),
        width_(size.x),
        channels_(channels) {
    Imf::Header header(static_cast<int>(size.x), static_cast<int>(size.y));
    for (const char name : channels)
      header.channels().insert(std::string{name}, Imf::Channel(Imf::FLOAT));
    // Zip would make a file of noise 6% smaller, and take seven times as long.
    header.compression() = Imf::NO_COMPRESSION;
    file_.emplace(adapter_, header);
  }

  void write(std::span<const std::byte> rows) override {
    const std::size_t stride = sizeof(float) * channels_.size();
    const auto count = static_cast<int>(rows.size() / stride / width_);
    Imf::FrameBuffer frame;
    for (std::size_t i = 0; i < channels_.size(); ++i) {
      frame.insert(std::string{channels_[i]},
                   Imf::Slice::Make(Imf::FLOAT, &rows[i * sizeof(float)],
                                    {0, file_->currentScanLine()}, width_, count, stride));
    }
    file_->setFrameBuffer(frame);
    file_->writePixels(count);
  }

  // The library writes its index when it is destroyed, and hides any failure to.
  void finish() override {
    file_.reset();
    stream_.close();
    if (!stream_) throw Error("cannot finish writing the EXR file; is the disk full?");
  }

 private:
  std::ofstream stream_;
  Imf::StdOFStream adapter_;
  std::uint32_t width_;
  std::string_view channels_;
  std::optional<Imf::OutputFile> file_;
};

}  // namespace

std::string encode_exr(const Image& image) {
  Imf::Header header(image.size.x, image.size.y);
  // Zip would halve the file, and take two and a half times as long.
  header.compression() = Imf::RLE_COMPRESSION;
  const std::size_t stride = bytes_a_pixel(image.format);
  const std::size_t row = stride * image.size.x;
  // The library's first row is the top one, so the stride wraps round. It only reads them.
  const auto* last = reinterpret_cast<const char*>(&image.bytes[row * (image.size.y - 1)]);
  auto* top = const_cast<char*>(last);  // NOLINT(cppcoreguidelines-pro-type-const-cast)
  Imf::FrameBuffer frame;
  for (std::size_t offset = 0; const char* name : {"R", "G", "B", "A"}) {
    header.channels().insert(name, Imf::Channel(Imf::HALF));
    frame.insert(name, Imf::Slice(Imf::HALF, top + offset, stride, -row));
    offset += stride / 4;
  }
  Imf::StdOSStream stream;
  {
    Imf::OutputFile file(stream, header);
    file.setFrameBuffer(frame);
    file.writePixels(image.size.y);
  }
  return stream.str();
}

std::unique_ptr<RowWriter> exr_writer(PendingFile& file, const GridLayout& layout) {
  return std::make_unique<ExrWriter>(file.draft(), layout.size, layout.is_colour ? "RGBA" : "Y");
}

}  // namespace spindrift
