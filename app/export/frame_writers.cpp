#include "export/frame_writers.h"

#include <algorithm>
#include <thread>

#include "core/error.h"
#include "core/subprocess.h"
#include "core/text.h"

namespace spindrift {
namespace {

class PngSequence final : public FrameWriter {
 public:
  explicit PngSequence(const MoviePlan& plan) : plan_(plan), files_(plan.frames) {
    require_writable(plan_.path_of(0));
  }

  [[nodiscard]] std::size_t width() const override {
    return std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
  }
  void write(std::int64_t frame, const Image& image) override {
    PendingFile& file = *(files_.at(frame) = std::make_unique<PendingFile>(plan_.path_of(frame)));
    file.write(encode_png(image, PngEffort::quick));
    file.close();
  }
  void finish() override {
    for (const auto& file : files_) file->commit();
  }

 private:
  MoviePlan plan_;
  std::vector<std::unique_ptr<PendingFile>> files_;
};

std::vector<std::string> ffmpeg_command(const MoviePlan& plan, const Path& output) {
  // Players prefer colour at half the resolution, which only an even size allows.
  const bool even = plan.size.x % 2 == 0 && plan.size.y % 2 == 0;
  const std::string options = formatted(
      "ffmpeg -loglevel error -y -f rawvideo -pix_fmt rgb24 -s {}x{} -r {} -i pipe:0 "
      "-vf vflip,scale=out_color_matrix=bt709 -pix_fmt {} -colorspace bt709 -color_primaries bt709 "
      "-color_trc iec61966-2-1 -c:v libx264 -preset fast -crf 17 -movflags +faststart -f mp4",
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
  const bool numbered = path.filename().string().find('#') != std::string::npos;
  return extension_of(path) == ".mp4" || (extension_of(path) == ".png" && numbered);
}

Path MoviePlan::path_of(std::int64_t frame) const {
  std::string name = path.filename().string();
  const std::size_t end = name.rfind('#') + 1;
  const std::size_t first = name.find_last_not_of('#', end - 1) + 1;
  return path.parent_path() /
         name.replace(first, end - first, formatted("{:0{}}", frame, end - first));
}

std::unique_ptr<FrameWriter> frame_writer(const MoviePlan& plan) {
  if (!MoviePlan::is_movie(plan.path)) {
    throw InputError("cannot export frames to {}; use .mp4, or a name like frame-####.png",
                     printable(plan.path.string()));
  }
  if (extension_of(plan.path) == ".mp4") return std::make_unique<Mp4>(plan);
  return std::make_unique<PngSequence>(plan);
}

}  // namespace spindrift
