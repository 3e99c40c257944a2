#include "ui/export_forms.h"

#include <algorithm>

#include "core/error.h"
#include "core/system.h"
#include "core/text.h"
#include "io/background_export.h"
#include "io/formats.h"
#include "io/grid_export.h"
#include "io/particle_export.h"
#include "lab/movie.h"
#include "simulations/shader/shader_params.h"
#include "ui/controls.h"

namespace spindrift::ui {
namespace {

using Name = std::string_view;
using Task = std::unique_ptr<ExportTask>;

template <class Job>
Task in_background(const Job& job, const Controls& controls) {
  job.validate();
  return std::make_unique<BackgroundExport>(job, controls.lab.running().backend,
                                            controls.lab.options());
}

bool offers(const Controls& controls, Output::Kind kind) {
  return controls.lab.is_running() && type_of(controls.lab.running().settings).has(kind);
}

enum class Size { screen, custom };  // The engines' sizes follow.
enum class Keep { area, scale };

constexpr std::array<Name, 11> sizes{"As the scene", "Custom",       "513, Unity",  "1025, Unity",
                                     "2049, Unity",  "4097, Unity",  "505, Unreal", "1009, Unreal",
                                     "2017, Unreal", "4033, Unreal", "8129, Unreal"};

// Each of those names begins with its number.
std::uint32_t engine_side(Size size) {
  return std::stoul(std::string(sizes.at(static_cast<std::size_t>(size))));
}

// A form's options are described as a scene's parameters are, and so get the same widgets.
template <class Kind>
struct FormOptions {
  static constexpr Name scene = "export";

  void describe_format(Binder& binder, Name help) {
    binder.section("export", "Export");
    binder.choice({"format", "Format", help}, index, Formats<Kind>::all().names);
  }
  [[nodiscard]] const Kind& format() const { return Formats<Kind>::all().kinds.at(index); }
  [[nodiscard]] Name ending() const {
    if constexpr (std::is_same_v<Kind, MovieFormat>) {
      if (format().numbered) return "-####.png";
    }
    return Formats<Kind>::all().extensions.at(index);
  }

  int index = 0;
};

struct NoiseOptions : FormOptions<GridFormat> {
  void describe(Binder& binder) {
    static constexpr std::array<Name, 2> greens{"up", "down"};
    static constexpr std::array<Name, 2> keeps{"area", "scale"};
    describe_format(binder, "16-bit formats map -1 to 0 and 1 to 65535.");
    binder.only_if(format().normals);
    binder.choice({"green", "Green", "Up suits OpenGL, Unity and Godot; down, DirectX and Unreal."},
                  green, greens);
    binder.always();
    binder.choice({"size", "Size", "Samples along each side."}, size, sizes);
    binder.only_if(size == Size::custom);
    binder.numbers({"sides", "Samples", "The width and the height."}, sides,
                   {1, Region::longest_side, Scale::logarithmic});
    binder.only_if(size != Size::screen);
    binder.choice({"keep", "Keep",
                   "The area on screen, in finer or coarser samples; or the same samples, over "
                   "more or less ground."},
                  keep, keeps);
  }

  // It is what the saved scene would export. Only NumPy holds a volume; the other formats take the
  // slice that the scene shows.
  [[nodiscard]] GridExport job(const Controls& controls, Path path) const {
    const Settings settings = controls.lab.running_from_here();
    GridExport job{std::move(path), type_of(settings).make()->grid(settings, {})};
    Region& region = job.region;
    job.volume = region.size.z > 1 && format().volumes;
    if (format().normals) job.normals = green;
    if (!job.volume) {
      region.origin.z += job.grid->shape().slice;
      region.size.z = 1;
    }
    if (size == Size::screen) return job;

    const glm::uvec2 wanted = size == Size::custom ? sides : glm::uvec2(engine_side(size));
    Extent extent{wanted.x, wanted.y, region.size.z};
    if (keep == Keep::area) {
      if (job.volume) extent.z = std::max(extent.z * extent.x / region.size.x, 1U);
      job.fit_to(extent);
    }
    region.size = extent;
    return job;
  }

  static bool is_offered(const Controls& controls) { return offers(controls, Output::Kind::grid); }

  [[nodiscard]] Label summary(const Controls& controls) const {
    const GridExport planned = job(controls, {});
    const Extent extent = planned.region.size;
    return Label(
        "{} × {}{} samples, {} row first.\nA value of 1 stands {:.4g} sample spacings high.",
        extent.x, extent.y, planned.volume ? formatted(" × {}", extent.z) : "",
        format().bottom_row_first ? "bottom" : "top", planned.grid->shape().height);
  }

  [[nodiscard]] Task start(const Path& path, const Controls& controls) const {
    return in_background(job(controls, path), controls);
  }

  Green green = Green::up;
  Size size = Size::screen;
  glm::uvec2 sides{4096};
  Keep keep = Keep::area;
};

struct ParticleOptions : FormOptions<ParticleFormat> {
  void describe(Binder& binder) {
    describe_format(binder, "Each holds a row for each particle. Tipsy is for bodies with mass.");
    binder.only_if(format().attributes.empty());
    binder.text({"attributes", "Own list",
                 "Attributes in place of the usual ones, such as position, velocity, colour, id."},
                attributes);
  }

  static bool is_offered(const Controls& controls) {
    return offers(controls, Output::Kind::attribute);
  }

  [[nodiscard]] std::optional<Name> chosen() const {
    const bool usual = trim(attributes).empty() || !format().attributes.empty();
    return usual ? std::nullopt : std::optional<Name>(attributes);
  }

  [[nodiscard]] Label summary(const Controls& controls) const {
    const Setup& running = controls.lab.running();
    const SimulationType& type = type_of(running.settings);
    return Label(
        "{} {} as they are now, with y up: {}.{}", short_count(controls.lab.status().items),
        type.item_name, chosen().value_or(format().usual_attributes(type)),
        running.reduction.reduces(running.settings)
            ? " Only those on screen exist: for all of the preset's, choose Full size first."
            : "");
  }

  // The scene moves on, so the thread gets a copy.
  [[nodiscard]] Task start(const Path& path, const Controls& controls) const {
    Lab& lab = controls.lab;
    const ParticleExport job(path, lab.running().settings, chosen());
    const ParticleTable table(lab.scene().simulation(), job.attributes);
    job.validate(table);
    if (table.count * table.columns.size() * sizeof(float) > available_memory() / 2) {
      throw Error("a copy of {} particles does not fit in memory; `spindrift export` needs none",
                  short_count(table.count));
    }
    std::vector<std::pair<std::int64_t, std::vector<float>>> pieces;
    lab.run([&] {
      table.read(lab.scene().simulation(), lab.backend(), [&](ParticleRows rows) {
        pieces.emplace_back(rows.first, std::vector(rows.stored.begin(), rows.stored.end()));
      });
    });
    return std::make_unique<BackgroundExport>(
        [job, table, pieces = std::move(pieces)](const Progress& progress) {
          const auto source = [&](const ParticleTable::Sink& sink) {
            for (const auto& [first, stored] : pieces) sink({first, stored});
          };
          job.run(table, source, progress);
          return std::nullopt;
        });
  }

  std::string attributes;
};

struct FieldOptions : FormOptions<FieldFormat> {
  void describe(Binder& binder) {
    describe_format(binder, "An .fga or a .vf file, in that engine's axes.");
    binder.numbers(
        {"size", "Size", "Vectors along the engine's x, y and z. Unreal takes up to 128."}, size,
        {1, FieldExport::longest_side, Scale::logarithmic});
    binder.number({"reach", "Reach", "How far from the centre the field extends."}, reach,
                  FieldExport::reaches);
  }

  static bool is_offered(const Controls& controls) { return offers(controls, Output::Kind::field); }

  [[nodiscard]] Label summary(const Controls& /*controls*/) const {
    return Label("The velocities that all the forces give now, in {} a second. {}", format().units,
                 format().advice);
  }

  [[nodiscard]] Task start(const Path& path, const Controls& controls) const {
    return in_background(
        FieldExport{path,
                    controls.lab.scene().simulation().field(controls.lab.running().settings, {}),
                    size, reach},
        controls);
  }

  glm::uvec3 size = FieldExport().size;
  double reach = FieldExport().reach;
};

struct PictureOptions : FormOptions<PictureFormat> {
  void describe(Binder& binder) {
    describe_format(binder, "OpenEXR and NumPy keep the shader's floats, with alpha.");
  }

  static bool is_offered(const Controls& controls) {
    return offers(controls, Output::Kind::picture);
  }

  static glm::ivec2 size_of(const Controls& controls) {
    return controls.lab.running().reduced().as<ShaderParams>().scaled(controls.lab.canvas().size());
  }

  [[nodiscard]] Label summary(const Controls& controls) const {
    return Label("The frame on screen, in its {} × {} pixels.", size_of(controls).x,
                 size_of(controls).y);
  }

  [[nodiscard]] Task start(const Path& path, const Controls& controls) const {
    const PictureFormat& chosen = Formats<PictureFormat>::require(path);
    require_writable(path);
    Lab& lab = controls.lab;
    FloatPicture picture;
    lab.run([&, size = size_of(controls)] {
      picture = FloatPicture::of(lab.scene().simulation(), lab.backend(), size);
    });
    return std::make_unique<BackgroundExport>(
        [&chosen, path,
         picture = std::move(picture)](const Progress& /*progress*/) -> std::optional<std::string> {
          chosen.write(path, picture);
          return std::nullopt;
        });
  }
};

struct MovieOptions : FormOptions<MovieFormat> {
  void describe(Binder& binder) {
    constexpr auto most = static_cast<double>(MoviePlan::most_frames);
    describe_format(binder, "MP4 needs ffmpeg. In a PNG's name, ## stands for the frame.");
    binder.numbers({"size", "Size", "The width and the height, in pixels."}, plan.size,
                   {1, Canvas::longest_side, Scale::logarithmic});
    binder.number({"rate", "Frame rate", "Frames a second."}, plan.rate,
                  {1, MoviePlan::highest_rate});
    binder.number({"frames", "Frames", "How many are saved."}, plan.frames,
                  {1, most, Scale::logarithmic});
    binder.number({"skip", "Skip", "How many frames are run before those."}, plan.skipped,
                  {0, most, Scale::logarithmic});
  }

  static bool is_offered(const Controls& /*controls*/) { return true; }

  [[nodiscard]] Label summary(const Controls& /*controls*/) const {
    return Label("{:.1f} seconds of this scene, run afresh.",
                 static_cast<double>(plan.frames) / plan.rate);
  }

  [[nodiscard]] Task start(const Path& path, const Controls& controls) const {
    MoviePlan chosen = plan;
    chosen.path = path;
    if (!MoviePlan::is_movie(path)) chosen.path.replace_extension().concat(ending());
    // The file dialog cannot have asked about replacing these.
    std::error_code ignored;
    for (std::int64_t frame = 0; format().numbered && frame < plan.frames; ++frame) {
      if (std::filesystem::exists(chosen.path_of(frame), ignored)) {
        throw Error("{} is already there; choose another name",
                    printable(chosen.path_of(frame).string()));
      }
    }
    Lab& lab = controls.lab;
    Task movie;
    lab.run([&, settings = lab.running_from_here()] {
      movie = std::make_unique<Movie>(chosen, settings, lab.backend());
    });
    return movie;
  }

  MoviePlan plan;
};

template <class Options>
ExportForm form_of(const char* name) {
  return {name,
          schema_of<Options>(),
          Options::is_offered,
          [](const Settings& options, const Controls& controls) {
            return options.as<Options>().summary(controls);
          },
          [](const Settings& options) { return options.as<Options>().ending(); },
          [](const Settings& options, const Path& path, const Controls& controls) {
            return options.as<Options>().start(path, controls);
          }};
}

}  // namespace

std::span<const ExportForm> export_forms() {
  static const std::array forms{form_of<NoiseOptions>("Noise"),
                                form_of<ParticleOptions>("Particles"),
                                form_of<FieldOptions>("Field"), form_of<PictureOptions>("Picture"),
                                form_of<MovieOptions>("Video")};
  return forms;
}

}  // namespace spindrift::ui
