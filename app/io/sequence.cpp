#include "io/sequence.h"

#include "core/error.h"
#include "core/text.h"
#include "simulations/registry.h"

namespace spindrift {
namespace {

class StagingFolder : NonMovable {
 public:
  explicit StagingFolder(const Path& parent)
      : path_(parent / formatted("{}{}", prefix, process_id())) {
    std::error_code error;
    for (const Path& left : left_by_ended_processes(parent, prefix, OwnId::stale))
      remove_folder(left);
    if (!create_directory(reachable(path_), error))
      throw InputError("cannot write in {}: {}", printable(parent.string()), error.message());
  }
  ~StagingFolder() { remove_folder(path_); }

  [[nodiscard]] const Path& path() const { return path_; }

  void commit() const {
    std::error_code error;
    const std::vector<Path> files = entries_in(path_, error);
    if (error) throw Error("cannot read {}: {}", printable(path_.string()), error.message());
    const auto target_of = [&](const Path& file) { return path_.parent_path() / file.filename(); };
    for (const Path& file : files) require_writable(target_of(file));
    for (const Path& file : files) {
      rename(reachable(file), reachable(target_of(file)), error);
      if (error)
        throw Error("cannot write {}: {}", printable(target_of(file).string()), error.message());
    }
  }

 private:
  static constexpr std::string_view prefix = ".spindrift-frames-";

  Path path_;
};

}  // namespace

Path Sequence::path_of(std::int64_t frame) const {
  const std::optional<Numbering> numbering = numbering_in(path);
  if (!numbering) return path;
  const auto [first, length] = *numbering;
  return path.parent_path() /
         path.filename().string().replace(first, length, formatted("{:0{}}", frame, length));
}

void Sequence::require_other_files(const Settings& settings) const {
  const SimulationType& type = type_of(settings);
  for (std::int64_t frame = 0; frame < frames; ++frame)
    type.require_other_file(settings, path_of(frame));
}

void Sequence::write_each(const Writer& write, const Progress& progress) const {
  require_writable(path_of(0));
  const StagingFolder folder(std::filesystem::absolute(path).parent_path());
  for (std::int64_t frame = 0; frame < frames; ++frame) {
    const Path file = folder.path() / path_of(frame).filename();
    write(file, time_of(frame), [&](double done) {
      report_progress(progress,
                      (static_cast<double>(frame) + done * 0.999) / static_cast<double>(frames),
                      path);
      return true;
    });
    std::error_code unknown;
    const std::uintmax_t bytes = file_size(reachable(file), unknown);
    if (frame == 0 && !unknown) require_space(path_of(0), bytes * (frames - 1));
  }
  folder.commit();
  progress(1);
}

}  // namespace spindrift
