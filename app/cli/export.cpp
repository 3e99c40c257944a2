#include <algorithm>

#include "cli/commands.h"
#include "cli/grid_options.h"
#include "cli/progress.h"
#include "core/error.h"
#include "core/system.h"
#include "core/text.h"
#include "io/formats.h"
#include "io/particle_export.h"
#include "io/surface_export.h"
#include "lab/movie.h"
#include "params/typed.h"
#include "simulations/catalog.h"

namespace spindrift::cli {
namespace {

// Each kind of export checks all that it is given before it opens a backend.
class Exporter {
 public:
  explicit Exporter(const Options& options)
      : options_(options),
        choice_(options),
        settings_(options.load_whole(options.scene_name())),
        type_(type_of(settings_)),
        path_(*options.output),
        moments_(settings_) {}

  void run() {
    const std::string extension = extension_of(path_);
    require_clear_numbering();
    type_.require_other_file(settings_, path_);
    if (wants_frames()) return movie();
    std::vector<std::string_view> allowed;
    const auto takes = [&](bool offered, std::span<const std::string_view> extensions) {
      if (offered) allowed.insert(allowed.end(), extensions.begin(), extensions.end());
      return offered && std::ranges::contains(extensions, extension);
    };
    const bool has_grid = type_.has(Output::Kind::grid);
    const bool is_terrain = has_grid && moments_.grid({})->shape().is_terrain;
    if (takes(has_grid, Formats<GridFormat>::all().extensions) ||
        takes(has_grid, Formats<PackFormat>::all().extensions) ||
        takes(is_terrain, Formats<MeshFormat>::all().extensions))
      return grid();
    if (takes(type_.has(Output::Kind::surface), Formats<MeshFormat>::all().extensions))
      return surface();
    if (takes(type_.has(Output::Kind::attribute), Formats<ParticleFormat>::all().extensions))
      return particles();
    if (takes(type_.has(Output::Kind::field), Formats<FieldFormat>::all().extensions))
      return field();
    if (takes(type_.has(Output::Kind::picture), Formats<PictureFormat>::all().extensions))
      return picture();
    if (Formats<MovieFormat>::find(path_) != nullptr) return movie();
    throw InputError(
        "cannot export {} to {}; the name must end in {}.mp4, .mov, or be like frame-####.png",
        type_.schema.scene, printable(path_.string()),
        allowed.empty() ? "" : formatted("one of {}, ", list_of(allowed)));
  }

 private:
  // A lone # may be a frame's number or a part of the name. The other options must settle which.
  void require_clear_numbering() const {
    const std::optional<Numbering> numbering = numbering_in(path_);
    const std::string extension = extension_of(path_);
    if (!numbering || numbering->length > 1 || extension == ".mp4" || extension == ".mov") return;
    const bool has_frames = options_.frames || options_.fps || options_.skip;
    if (has_frames != (extension == ".png")) refuse_lone_mark();
  }

  [[noreturn]] void refuse_lone_mark() const {
    throw InputError(
        "the # in {} may stand for a frame's number; leave it out for one file, or write ## for a "
        "sequence",
        printable(path_.string()));
  }

  [[nodiscard]] bool is_sequence() const {
    return numbering_in(path_).value_or(Numbering{}).length > 1;
  }

  // Unless an option asks for frames, an EXR is first offered to the scene's own outputs.
  [[nodiscard]] bool wants_frames() const {
    if (Formats<MovieFormat>::find(path_) == nullptr) return false;
    if (options_.alpha || options_.shutter || options_.subframes) return true;
    return extension_of(path_) != ".exr" && MoviePlan::is_movie(path_);
  }

  void allow_only(std::vector<std::string_view> allowed) const {
    if (is_sequence() && !std::ranges::contains(allowed, "--fps")) {
      std::erase(allowed, "--fit");  // Each frame would be fitted differently.
      allowed.insert(allowed.end(), {"--fps", "--skip"});
    }
    for (const auto& [name, given] : {std::pair{"--size", options_.size.has_value()},
                                      {"--origin", options_.origin.has_value()},
                                      {"--fit", options_.fit},
                                      {"--normals", options_.normals.has_value()},
                                      {"--maps", options_.maps.has_value()},
                                      {"--for", options_.engine.has_value()},
                                      {"--width", options_.width.has_value()},
                                      {"--step", options_.step.has_value()},
                                      {"--pack", options_.pack.has_value()},
                                      {"--attributes", options_.attributes.has_value()},
                                      {"--reach", options_.reach.has_value()},
                                      {"--alpha", options_.alpha},
                                      {"--shutter", options_.shutter.has_value()},
                                      {"--subframes", options_.subframes.has_value()},
                                      {"--fps", options_.fps.has_value()},
                                      {"--skip", options_.skip.has_value()}}) {
      if (given && !std::ranges::contains(allowed, name)) {
        throw InputError("{} does not apply to this export, which takes {}", name,
                         join(allowed, ", "));
      }
    }
  }

  [[nodiscard]] SimTime time() const { return fixed_step * options_.frame_count(0).value_or(0); }

  [[nodiscard]] Sequence sequence() const {
    Sequence plan{path_};
    constexpr std::int64_t most = Sequence::most_frames;
    if (options_.frames) plan.frames = whole_number("--frames", *options_.frames, 1, most);
    if (options_.skip) plan.skipped = whole_number("--skip", *options_.skip, 0, most);
    if (options_.fps)
      plan.rate = static_cast<int>(whole_number("--fps", *options_.fps, 1, Sequence::highest_rate));
    return plan;
  }

  // For the one file, or for each of a sequence.
  void write(const Sequence::Writer& writer) const {
    if (!is_sequence()) return writer(path_, time(), show_progress);
    const Sequence plan = sequence();
    plan.require_other_files(settings_);
    plan.write_each(writer, show_progress);
  }

  // A job may have something to tell the user, which need be said only once.
  template <class Job>
  void run_job(const Job& job, const Progress& progress) {
    job.validate();
    const std::optional<std::string> words = job.run(open_backend(), progress);
    if (words && !std::exchange(has_spoken_, true)) print_message("{}\n", *words);
  }

  Backend& open_backend() {
    if (backend_) return *backend_;
    catch_interrupts();
    const bool may_use_gl = choice_.kind().value_or(BackendKind::gl) == BackendKind::gl;
    if (may_use_gl && !context_) context_ = choice_.try_headless();
    return *(backend_ = choice_.open());
  }

  void grid() {
    if (Formats<MeshFormat>::find(path_) != nullptr) {
      allow_only({"--frames", "--size", "--origin", "--fit", "--normals", "--maps", "--for",
                  "--width", "--step"});
    } else if (options_.engine) {
      allow_only(
          {"--frames", "--size", "--origin", "--fit", "--normals", "--maps", "--for", "--width"});
    } else {
      allow_only(
          {"--frames", "--size", "--origin", "--fit", "--normals", "--maps", "--for", "--pack"});
    }
    write([&](const Path& path, SimTime at, const Progress& progress) {
      Options own = options_;
      own.output = path.string();
      const GridExport job = grid_export_of(own, moments_.grid(at));
      for (const Path& other : job.other_files())
        type_.require_other_file(settings_, path_.parent_path() / other.filename());
      run_job(job, progress);
    });
  }

  void surface() {
    allow_only({"--frames"});
    write([&](const Path& path, SimTime at, const Progress& progress) {
      run_job(SurfaceExport{path, moments_.surface(at)}, progress);
    });
  }

  void particles() {
    allow_only({"--frames", "--attributes"});
    if (is_sequence())
      return run_job(ParticleCache{sequence(), settings_, options_.attributes}, show_progress);
    const ParticleExport job(path_, settings_, options_.attributes);
    const SimTime end = time();
    require_writable(path_);

    start();
    job.validate({*simulation_, job.attributes});
    const double moving = end > SimTime() ? 0.9 : 0;  // Its share of the progress bar.
    playhead_.run_until(end, *simulation_, *backend_, [&] {
      report_progress(show_progress, moving * seconds(playhead_.now()) / seconds(end), path_);
    });
    const ParticleTable table(*simulation_, job.attributes);
    ScratchPool memory(*backend_);
    job.run(
        table, [&](const auto& sink) { table.read(*simulation_, memory, sink); },
        [&](double done) { return show_progress(std::lerp(moving, 1.0, done)); });
  }

  void field() {
    allow_only({"--frames", "--size", "--reach"});
    FieldExport job{path_, {}};
    if (options_.size) {
      const std::size_t axes = lowercase(*options_.size).find('x') == std::string::npos ? 1 : 3;
      const auto sides =
          NumberList{"--size", "N or WxHxD", 'x', axes, axes, 1, FieldExport::longest_side}.parse(
              *options_.size);
      job.size = {sides.front(), sides.at(axes / 2), sides.back()};
    }
    if (options_.reach) job.reach = real_number("--reach", *options_.reach, FieldExport::reaches);
    write([&](const Path& path, SimTime at, const Progress& progress) {
      job.path = path;
      job.field = moments_.field(at);
      run_job(job, progress);
    });
  }

  void picture() {
    allow_only({"--frames", "--size"});
    const glm::ivec2 size = options_.picture_size().value_or(MoviePlan().size);
    const SimTime step =
        is_sequence() ? SimTime(std::chrono::seconds(1)) / sequence().rate : fixed_step;
    write([&](const Path& path, SimTime at, const Progress& progress) {
      const PictureFormat& format = Formats<PictureFormat>::require(path);
      require_writable(path);
      if (!simulation_) start().set_picture_size(size);
      // A shader's first frame is a step too.
      for (const SimTime end = is_sequence() ? at : at + step; playhead_.now() + step / 2 < end;) {
        report_progress(progress, seconds(playhead_.now()) / seconds(end), path);
        playhead_.advance(*simulation_, *backend_, step);
        backend_->finish();
      }
      format.write(path, FloatPicture::of(*simulation_, *backend_, size));
      progress(1);
    });
  }

  void movie() {
    allow_only({"--frames", "--size", "--fps", "--skip", "--alpha", "--shutter", "--subframes"});
    if (extension_of(path_) == ".exr" && numbering_in(path_) && !is_sequence()) refuse_lone_mark();
    MoviePlan plan;
    static_cast<Sequence&>(plan) = sequence();
    if (!MoviePlan::is_movie(path_)) {
      // As with other single files, --frames says when a still is taken.
      if (options_.frames) plan.skipped += plan.frames - 1;
      plan.frames = 1;
    }
    plan.size = options_.picture_size().value_or(plan.size);
    plan.has_alpha = options_.alpha;
    if (options_.shutter) plan.shutter = real_number("--shutter", *options_.shutter, {0, 1});
    plan.subframes = options_.subframes
                         ? static_cast<int>(whole_number("--subframes", *options_.subframes, 1,
                                                         MoviePlan::most_subframes))
                     : plan.shutter > 0 ? MoviePlan::usual_subframes
                                        : 1;
    require_writable(path_);

    context_ = choice_.open_headless();
    Movie film(plan, settings_, open_backend());
    while (!film.advance()) report_progress(show_progress, film.progress(), path_);
    show_progress(1);
  }

  Simulation& start() {
    simulation_ = type_.make();
    playhead_.configure(*simulation_, open_backend(), settings_);
    return *simulation_;
  }

  const Options& options_;
  BackendChoice choice_;
  Settings settings_;
  const SimulationType& type_;
  Path path_;
  std::unique_ptr<gl::Context> context_;
  std::unique_ptr<Backend> backend_;
  std::unique_ptr<Simulation> simulation_;
  Playhead playhead_;
  Moments moments_;
  bool has_spoken_ = false;
};

}  // namespace

void export_scene(const Options& options) { Exporter(options).run(); }

}  // namespace spindrift::cli
