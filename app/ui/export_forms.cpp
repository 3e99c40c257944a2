#include "ui/export_forms.h"

#include <algorithm>

#include "core/error.h"
#include "core/system.h"
#include "core/text.h"
#include "export/background_export.h"
#include "export/noise_export.h"
#include "export/particle_export.h"
#include "scenes/movie.h"
#include "scenes/noise_scene.h"
#include "scenes/particle_scene.h"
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

enum class Format { png, r16, raw, exr, npy, normals };
enum class Size { screen, custom };  // The engines' sizes follow.
enum class Keep { area, scale };

constexpr std::array<Name, 6> formats{"16-bit PNG", "Unreal (.r16)", "Unity (.raw)",
                                      "OpenEXR",    "NumPy (.npy)",  "Normal map (PNG)"};
constexpr std::array<Name, 11> sizes{"As the scene", "Custom",       "513, Unity",  "1025, Unity",
                                     "2049, Unity",  "4097, Unity",  "505, Unreal", "1009, Unreal",
                                     "2017, Unreal", "4033, Unreal", "8129, Unreal"};

// Each of those names begins with its number.
std::uint32_t engine_side(Size size) {
  return std::stoul(std::string(sizes.at(static_cast<std::size_t>(size))));
}

// A form's options are described as a scene's parameters are, and so get the same widgets.
struct FormOptions {
  static constexpr Name scene = "export";
};

struct NoiseOptions : FormOptions {
  void describe(Binder& binder) {
    static constexpr std::array<Name, 2> greens{"up", "down"};
    static constexpr std::array<Name, 2> keeps{"area", "scale"};
    binder.section("export", "Export");
    binder.choice({"format", "Format", "16-bit formats map -1 to 0 and 1 to 65535."}, format,
                  formats);
    binder.only_if(format == Format::normals);
    binder.choice({"green", "Green", "Up suits OpenGL, Unity and Godot; down, DirectX and Unreal."},
                  green, greens);
    binder.always();
    binder.choice({"size", "Size", "Samples along each side."}, size, sizes);
    binder.only_if(size == Size::custom);
    binder.numbers({"sides", "Samples", "The width and the height."}, sides,
                   {1, NoiseExport::longest_side, Scale::logarithmic});
    binder.only_if(size != Size::screen);
    binder.choice({"keep", "Keep",
                   "The area on screen, in finer or coarser samples; or the same samples, over "
                   "more or less ground."},
                  keep, keeps);
  }

  [[nodiscard]] Name ending() const {
    return noise_extensions.at(format == Format::normals ? 0 : static_cast<int>(format));
  }

  // It is what the saved scene would export. Only NumPy holds a volume; the other formats take the
  // slice that the scene shows.
  [[nodiscard]] NoiseExport job(const Controls& controls, Path path) const {
    const Settings settings = controls.running_from_here();
    NoiseExport job{std::move(path), type_of(settings).noise_at(settings, {})};
    Region& region = job.view.region;
    job.volume = region.size.z > 1 && format == Format::npy;
    if (format == Format::normals) job.normals = green;
    if (!job.volume) {
      region.origin.z += controls.noise_scene()->slice(region.size.z);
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

  static bool is_offered(const Controls& controls) { return controls.noise_scene() != nullptr; }

  [[nodiscard]] Label summary(const Controls& controls) const {
    const NoiseExport planned = job(controls, {});
    const Extent extent = planned.view.region.size;
    return Label(
        "{} × {}{} samples, {} row first.\nA value of 1 stands {:.4g} sample spacings high.",
        extent.x, extent.y, planned.volume ? formatted(" × {}", extent.z) : "",
        format == Format::raw ? "bottom" : "top", planned.view.stack.height);
  }

  [[nodiscard]] Task start(const Path& path, const Controls& controls) const {
    return in_background(job(controls, path), controls);
  }

  Format format = Format::png;
  Green green = Green::up;
  Size size = Size::screen;
  glm::uvec2 sides{4096};
  Keep keep = Keep::area;
};

struct PositionOptions : FormOptions {
  void describe(Binder& binder) {
    static constexpr std::array<Name, 2> names{"NumPy", "PLY"};
    binder.section("export", "Export");
    binder.choice({"format", "Format", "Both hold three floats for each particle."}, format, names);
  }

  static bool is_offered(const Controls& controls) { return controls.particle_scene() != nullptr; }
  [[nodiscard]] Name ending() const { return position_extensions.at(format); }

  [[nodiscard]] static Label summary(const Controls& controls) {
    const Setup& running = controls.lab.running();
    return Label(
        "{} positions as they are now, with y up.{}",
        short_count(controls.particle_scene()->items()),
        running.reduction.reduces(running.settings)
            ? " Only those on screen exist: for all of the preset's, choose Full size first."
            : "");
  }

  // The scene moves on, so the thread gets a copy.
  [[nodiscard]] static Task start(const Path& path, const Controls& controls) {
    const ParticleSystem& system = controls.particle_scene()->system();
    const PositionExport job{path, system.count()};
    job.validate();
    if (job.count * sizeof(glm::vec3) > available_memory() / 2) {
      throw Error("a copy of {} positions does not fit in memory; `spindrift export` needs none",
                  short_count(job.count));
    }
    std::vector<std::vector<glm::vec3>> pieces;
    system.read_positions([&](auto piece) { pieces.emplace_back(piece.begin(), piece.end()); });
    return std::make_unique<BackgroundExport>(
        [job, pieces = std::move(pieces)](const Progress& progress) {
          job.run([&](const auto& sink) { std::ranges::for_each(pieces, sink); }, progress);
          return std::nullopt;
        });
  }

  int format = 0;
};

struct FieldOptions : FormOptions {
  void describe(Binder& binder) {
    static constexpr std::array<Name, 2> names{"Unreal", "Unity"};
    binder.section("export", "Export");
    binder.choice({"format", "Format", "An .fga or a .vf file, in that engine's axes."}, format,
                  names);
    binder.numbers(
        {"size", "Size", "Vectors along the engine's x, y and z. Unreal takes up to 128."}, size,
        {1, FieldExport::longest_side, Scale::logarithmic});
    binder.number({"reach", "Reach", "How far from the centre the field extends."}, reach,
                  FieldExport::reaches);
  }

  static bool is_offered(const Controls& controls) {
    return controls.particle_scene() != nullptr && controls.particle_scene()->field() != nullptr;
  }
  [[nodiscard]] Name ending() const { return field_extensions.at(format); }

  [[nodiscard]] Label summary(const Controls& /*controls*/) const {
    return Label(
        "The velocities that all the forces give now{}",
        format == 0 ? ", in centimetres a second." : ". In Unity, set Data Encoding to Signed.");
  }

  [[nodiscard]] Task start(const Path& path, const Controls& controls) const {
    return in_background(FieldExport{path, *controls.particle_scene()->field(), size, reach},
                         controls);
  }

  int format = 0;
  glm::uvec3 size = FieldExport().size;
  double reach = FieldExport().reach;
};

struct MovieOptions : FormOptions {
  void describe(Binder& binder) {
    static constexpr std::array<Name, 2> names{"MP4", "PNGs"};
    constexpr auto most = static_cast<double>(MoviePlan::most_frames);
    binder.section("export", "Export");
    binder.choice(
        {"format", "Format", "MP4 needs ffmpeg. In a PNG's name, ## stands for the frame."},
        numbered, names);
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
  [[nodiscard]] Name ending() const { return numbered ? "-####.png" : ".mp4"; }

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
    for (std::int64_t frame = 0; numbered && frame < plan.frames; ++frame) {
      if (std::filesystem::exists(chosen.path_of(frame), ignored)) {
        throw Error("{} is already there; choose another name",
                    printable(chosen.path_of(frame).string()));
      }
    }
    return std::make_unique<Movie>(chosen, controls.running_from_here(), controls.lab.backend());
  }

  bool numbered = false;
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
                                form_of<PositionOptions>("Positions"),
                                form_of<FieldOptions>("Field"), form_of<MovieOptions>("Video")};
  return forms;
}

}  // namespace spindrift::ui
