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
        simulation_(type_.make()) {}

  void run() {
    const std::string extension = extension_of(path_);
    require_clear_numbering();
    type_.require_other_file(settings_, path_);
    if (MoviePlan::is_movie(path_)) return movie();
    std::vector<std::string_view> allowed;
    const auto takes = [&](bool offered, std::span<const std::string_view> extensions) {
      if (offered) allowed.insert(allowed.end(), extensions.begin(), extensions.end());
      return offered && std::ranges::contains(extensions, extension);
    };
    const bool has_grid = type_.has(Output::Kind::grid);
    const bool is_terrain = has_grid && simulation_->grid(settings_, {})->shape().is_terrain;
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
    throw InputError(
        "cannot export {} to {}; the name must end in {}.mp4, or be like frame-####.png",
        type_.schema.scene, printable(path_.string()),
        allowed.empty() ? "" : formatted("one of {}, ", list_of(allowed)));
  }

 private:
  // A lone # may be a frame's number or a part of the name. The other options must settle which.
  void require_clear_numbering() const {
    const std::optional<Numbering> numbering = numbering_in(path_);
    const std::string extension = extension_of(path_);
    if (!numbering || numbering->length > 1 || extension == ".mp4") return;
    const bool has_frames = options_.frames || options_.fps || options_.skip;
    if (has_frames == (extension == ".png")) return;
    throw InputError(
        "the # in {} may stand for a frame's number; leave it out for one file, or write ## in a "
        "PNG's name for a video's frames",
        printable(path_.string()));
  }

  void allow_only(std::initializer_list<std::string_view> allowed) const {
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
                                      {"--fps", options_.fps.has_value()},
                                      {"--skip", options_.skip.has_value()}}) {
      if (given && !std::ranges::contains(allowed, name)) {
        throw InputError("{} does not apply to this export, which takes {}", name,
                         join(allowed, ", "));
      }
    }
  }

  [[nodiscard]] SimTime time() const { return fixed_step * options_.frame_count(0).value_or(0); }

  Backend& open_backend() {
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
    const GridExport job = grid_export_of(options_, simulation_->grid(settings_, time()));
    job.validate();
    for (const Path& other : job.other_files()) type_.require_other_file(settings_, other);
    if (const auto warning = job.run(open_backend(), show_progress))
      print_message("{}\n", *warning);
  }

  void surface() {
    allow_only({"--frames"});
    const SurfaceExport job{path_, simulation_->surface(settings_, time())};
    job.validate();
    job.run(open_backend(), show_progress);
  }

  void particles() {
    allow_only({"--frames", "--attributes"});
    const ParticleExport job(path_, settings_, options_.attributes);
    const SimTime end = time();
    require_writable(path_);

    simulation_->configure(open_backend(), settings_);
    job.validate({*simulation_, job.attributes});
    const double moving = end > SimTime() ? 0.9 : 0;  // Its share of the progress bar.
    for (SimTime now{}; now < end; now += 8 * fixed_step) {
      simulation_->advance(std::min(8 * fixed_step, end - now));
      backend_->finish();
      report_progress(show_progress, moving * seconds(now) / seconds(end), path_);
    }
    const ParticleTable table(*simulation_, job.attributes);
    job.run(
        table, [&](const auto& sink) { table.read(*simulation_, *backend_, sink); },
        [&](double done) { return show_progress(std::lerp(moving, 1.0, done)); });
  }

  void field() {
    allow_only({"--frames", "--size", "--reach"});
    FieldExport job{path_, simulation_->field(settings_, time())};
    if (options_.size) {
      const std::size_t axes = lowercase(*options_.size).find('x') == std::string::npos ? 1 : 3;
      const auto sides =
          NumberList{"--size", "N or WxHxD", 'x', axes, axes, 1, FieldExport::longest_side}.parse(
              *options_.size);
      job.size = {sides.front(), sides.at(axes / 2), sides.back()};
    }
    if (options_.reach) job.reach = real_number("--reach", *options_.reach, FieldExport::reaches);
    job.validate();
    if (const auto advice = job.run(open_backend(), show_progress)) print_message("{}\n", *advice);
  }

  void picture() {
    allow_only({"--frames", "--size"});
    const glm::ivec2 size = options_.picture_size().value_or(MoviePlan().size);
    const PictureFormat& format = Formats<PictureFormat>::require(path_);
    const SimTime end = time();
    require_writable(path_);

    simulation_->configure(open_backend(), settings_);
    simulation_->set_picture_size(size);
    for (SimTime now{}; now <= end; now += fixed_step) {
      simulation_->advance(fixed_step);
      backend_->finish();
      report_progress(show_progress, seconds(now) / seconds(end + fixed_step), path_);
    }
    format.write(path_, FloatPicture::of(*simulation_, *backend_, size));
    show_progress(1);
  }

  void movie() {
    allow_only({"--frames", "--size", "--fps", "--skip"});
    MoviePlan plan{path_};
    plan.size = options_.picture_size().value_or(plan.size);
    constexpr std::int64_t most = MoviePlan::most_frames;
    if (options_.frames) plan.frames = whole_number("--frames", *options_.frames, 1, most);
    if (options_.skip) plan.skipped = whole_number("--skip", *options_.skip, 0, most);
    if (options_.fps) {
      plan.rate =
          static_cast<int>(whole_number("--fps", *options_.fps, 1, MoviePlan::highest_rate));
    }
    require_writable(path_);

    context_ = choice_.open_headless();
    Movie film(plan, settings_, open_backend());
    while (!film.advance()) report_progress(show_progress, film.progress(), path_);
    show_progress(1);
  }

  const Options& options_;
  BackendChoice choice_;
  Settings settings_;
  const SimulationType& type_;
  Path path_;
  std::unique_ptr<gl::Context> context_;
  std::unique_ptr<Backend> backend_;
  std::unique_ptr<Simulation> simulation_;
};

}  // namespace

void export_scene(const Options& options) { Exporter(options).run(); }

}  // namespace spindrift::cli
