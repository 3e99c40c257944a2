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
class PngSequence final : public FrameWriter {
 public:
  explicit PngSequence(const MoviePlan& plan) : plan_(plan), spool_(plan.path) {
    require_writable(plan_.path_of(0));
  }

  [[nodiscard]] std::size_t width() const override {
    return std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
  }
  void write(std::int64_t frame, const Image& image) override {
    const std::string png = encode_png(image, PngEffort::quick);
    std::error_code ignored;
    if (std::filesystem::exists(plan_.path_of(frame), ignored))
      require_writable(plan_.path_of(frame));
    const std::scoped_lock lock(mutex_);
    spool_.write(png);
    spooled_.push_back({frame, bytes_, png.size()});
    bytes_ += png.size();
  }
  // From the end, which gives each frame's room on the disk back before it is needed again.
  void finish() override {
    std::ifstream spool(spool_.draft(), std::ios::binary);
    std::string png;
    for (const auto& [frame, offset, size] : std::views::reverse(spooled_)) {
      png.resize(size);
      spool.seekg(static_cast<std::streamoff>(offset)).read(png.data(), std::ssize(png));
      if (!spool) throw Error("cannot read back frame {}", frame);
      std::error_code ignored;
      std::filesystem::resize_file(spool_.draft(), offset, ignored);
      write_file(plan_.path_of(frame), png);
    }
  }

 private:
  struct Spooled {
    std::int64_t frame;
    std::uint64_t offset, size;
  };

  MoviePlan plan_;
  std::mutex mutex_;
  PendingFile spool_;  // It is never committed.
  std::vector<Spooled> spooled_;
  std::uint64_t bytes_ = 0;
};

std::vector<std::string> ffmpeg_command(const MoviePlan& plan, const Path& output) {
  // Players prefer colour at half the resolution, which only an even size allows.
  const bool even = plan.size.x % 2 == 0 && plan.size.y % 2 == 0;
  const std::string options = formatted(
      "ffmpeg -loglevel error -y -f rawvideo -pix_fmt rgb24 -s {}x{} -r {} -i pipe:0 "
      "-vf vflip,scale=out_color_matrix=bt709,"
      "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1 "
      "-pix_fmt {} -c:v libx264 -preset fast -crf 17 -movflags +faststart -f mp4",
      plan.size.x, plan.size.y, plan.rate, even ? "yuv420p" : "yuv444p");
  const std::vector<std::string_view> parts = split(options, ' ');
  std::vector<std::string> words(parts.begin(), parts.end());
  words.push_back("file:" + output.string());  // So that no name reads as an option or a protocol.
  return words;
}

class Mp4 final : public FrameWriter {
 public:
  explicit Mp4(const MoviePlan& plan)
      : file_(plan.path), ffmpeg_(ffmpeg_command(plan, file_.draft())) {}

  void write(std::int64_t /*frame*/, const Image& image) override {
    ffmpeg_.write(std::as_bytes(std::span(image.rgb)));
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

Path MoviePlan::path_of(std::int64_t frame) const {
  const auto [first, length] = numbering_in(path).value();
  return path.parent_path() /
         path.filename().string().replace(first, length, formatted("{:0{}}", frame, length));
}

std::unique_ptr<FrameWriter> frame_writer(const MoviePlan& plan) {
  if (!MoviePlan::is_movie(plan.path)) {
    throw InputError("cannot export frames to {}; use .mp4, or a name like frame-####.png",
                     printable(plan.path.string()));
  }
  return Formats<MovieFormat>::find(plan.path)->open(plan);
}

std::unique_ptr<FrameWriter> png_sequence_writer(const MoviePlan& plan) {
  return std::make_unique<PngSequence>(plan);
}

std::unique_ptr<FrameWriter> mp4_writer(const MoviePlan& plan) {
  require_one_file(plan.path);
  return std::make_unique<Mp4>(plan);
}

}  // namespace spindrift
