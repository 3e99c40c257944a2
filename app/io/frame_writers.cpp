#include "io/frame_writers.h"

#include <algorithm>
#include <fstream>
#include <mutex>
#include <ranges>
#include <thread>

#include "core/error.h"
#include "core/subprocess.h"
#include "core/text.h"
#include "io/formats.h"

namespace spindrift {
namespace {

// The frames wait end to end in one pending file, since a process can hold only so many open.
class NumberedFrames final : public FrameWriter {
 public:
  using Encoder = std::string (*)(const Image& image);

  NumberedFrames(const MoviePlan& plan, Encoder encode)
      : plan_(plan), encode_(encode), spool_(plan.path) {
    require_writable(plan_.path_of(0));
  }

  [[nodiscard]] std::size_t width() const override {
    return std::clamp(std::thread::hardware_concurrency(), 1U, 16U);
  }
  void write(std::int64_t frame, const Image& image) override {
    const std::string encoded = encode_(image);
    if (is_there(plan_.path_of(frame))) require_writable(plan_.path_of(frame));
    const std::scoped_lock lock(mutex_);
    spool_.write(encoded);
    spooled_.push_back({frame, bytes_, encoded.size()});
    bytes_ += encoded.size();
  }
  // From the end, which gives each frame's room on the disk back before it is needed again.
  void finish() override {
    std::ifstream spool(spool_.draft(), std::ios::binary);
    std::string encoded;
    for (const auto& [frame, offset, size] : std::views::reverse(spooled_)) {
      encoded.resize(size);
      spool.seekg(static_cast<std::streamoff>(offset)).read(encoded.data(), std::ssize(encoded));
      if (!spool) throw Error("cannot read back frame {}", frame);
      std::error_code ignored;
      std::filesystem::resize_file(spool_.draft(), offset, ignored);
      write_file(plan_.path_of(frame), encoded);
    }
  }

 private:
  struct Spooled {
    std::int64_t frame;
    std::uint64_t offset, size;
  };

  MoviePlan plan_;
  Encoder encode_;
  std::mutex mutex_;
  PendingFile spool_;  // It is never committed.
  std::vector<Spooled> spooled_;
  std::uint64_t bytes_ = 0;
};

std::vector<std::string> ffmpeg_command(const MoviePlan& plan, std::string_view encoding,
                                        const Path& output) {
  const std::string options = formatted(
      "ffmpeg -loglevel error -y -f rawvideo -pix_fmt {} -s {}x{} -r {} -i pipe:0 "
      "-vf vflip,scale=out_color_matrix=bt709,"
      "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1 {}",
      plan.pixel_format() == PixelFormat::rgb8 ? "rgb24" : "rgba64le", plan.size.x, plan.size.y,
      plan.rate, encoding);
  const std::vector<std::string_view> parts = split(options, ' ');
  std::vector<std::string> words(parts.begin(), parts.end());
  words.push_back("file:" + output.string());  // So that no name reads as an option or a protocol.
  return words;
}

class Video final : public FrameWriter {
 public:
  Video(const MoviePlan& plan, std::string_view encoding)
      : file_(plan.path), ffmpeg_(ffmpeg_command(plan, encoding, file_.draft())) {}

  void write(std::int64_t /*frame*/, const Image& image) override {
    ffmpeg_.write(std::as_bytes(std::span(image.bytes)));
  }
  void finish() override {
    ffmpeg_.finish();
    file_.commit();
  }

 private:
  PendingFile file_;
  Subprocess ffmpeg_;  // After the file, so that it has stopped before a draft is removed.
};

}  // namespace

bool MoviePlan::is_movie(const Path& path) {
  const MovieFormat* format = Formats<MovieFormat>::find(path);
  return format != nullptr && (!format->numbered || numbering_in(path));
}

PixelFormat MoviePlan::pixel_format() const {
  const MovieFormat* format = Formats<MovieFormat>::find(path);
  if (format == nullptr || (!is_movie(path) && frames > 1)) {
    throw InputError("cannot export frames to {}; use .mp4, .mov, or a name like frame-####.png",
                     printable(path.string()));
  }
  if (has_alpha && !format->with_alpha)
    throw InputError("{} cannot hold alpha; use .mov, PNG or EXR", printable(path.string()));
  return has_alpha ? *format->with_alpha : format->opaque;
}

std::unique_ptr<FrameWriter> frame_writer(const MoviePlan& plan) {
  std::ignore = plan.pixel_format();
  const MovieFormat& format = *Formats<MovieFormat>::find(plan.path);
  if (!format.numbered) require_one_file(plan.path);
  return format.open(plan);
}

std::unique_ptr<FrameWriter> png_sequence_writer(const MoviePlan& plan) {
  return std::make_unique<NumberedFrames>(
      plan, [](const Image& image) { return encode_png(image, PngEffort::quick); });
}

std::unique_ptr<FrameWriter> exr_sequence_writer(const MoviePlan& plan) {
  return std::make_unique<NumberedFrames>(plan, encode_exr);
}

std::unique_ptr<FrameWriter> mp4_writer(const MoviePlan& plan) {
  // Players prefer colour at half the resolution, which only an even size allows.
  const bool even = plan.size.x % 2 == 0 && plan.size.y % 2 == 0;
  return std::make_unique<Video>(
      plan, formatted("-pix_fmt {} -c:v libx264 -preset fast -crf 17 -movflags +faststart -f mp4",
                      even ? "yuv420p" : "yuv444p"));
}

std::unique_ptr<FrameWriter> prores_writer(const MoviePlan& plan) {
  return std::make_unique<Video>(plan, formatted("-pix_fmt {} -c:v prores_aw -profile:v 4 -f mov",
                                                 plan.has_alpha ? "yuva444p10le" : "yuv444p10le"));
}

}  // namespace spindrift
