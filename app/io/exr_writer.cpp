// OpenEXR: one channel, Y, of 32-bit floats.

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
  ExrWriter(const Path& path, Extent size)
      : stream_(path, std::ios::binary), adapter_(stream_, "the export"), width_(size.x) {
    Imf::Header header(static_cast<int>(size.x), static_cast<int>(size.y));
    header.channels().insert("Y", Imf::Channel(Imf::FLOAT));
    // Zip would make a file of noise 6% smaller, and take seven times as long.
    header.compression() = Imf::NO_COMPRESSION;
    file_.emplace(adapter_, header);
  }

  void write(std::span<const std::byte> rows) override {
    const auto count = static_cast<int>(rows.size() / sizeof(float) / width_);
    Imf::FrameBuffer frame;
    frame.insert("Y", Imf::Slice::Make(Imf::FLOAT, rows.data(), {0, file_->currentScanLine()},
                                       width_, count));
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
  std::optional<Imf::OutputFile> file_;
};

}  // namespace

std::unique_ptr<RowWriter> exr_writer(PendingFile& file, const GridLayout& layout) {
  return std::make_unique<ExrWriter>(file.draft(), layout.size);
}

}  // namespace spindrift
