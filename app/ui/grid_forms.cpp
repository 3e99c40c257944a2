// The export forms of the scenes that have a grid.

#include "core/error.h"
#include "core/text.h"
#include "io/grid_export.h"
#include "io/surface_export.h"
#include "ui/form_options.h"

namespace spindrift::ui {
namespace {

enum class Size { screen, custom };  // The engines' sizes follow.
enum class Keep { area, scale };

constexpr std::array<Name, 11> sizes{"As the scene", "Custom",       "513, Unity",  "1025, Unity",
                                     "2049, Unity",  "4097, Unity",  "505, Unreal", "1009, Unreal",
                                     "2017, Unreal", "4033, Unreal", "8129, Unreal"};

// Each of those names begins with its number.
std::uint32_t engine_side(Size size) {
  return std::stoul(std::string(sizes.at(static_cast<std::size_t>(size))));
}

// It is what the saved scene would export.
GridExport scene_export(const Controls& controls, Path path) {
  const Settings settings = controls.lab.running_now();
  return {std::move(path), type_of(settings).make()->grid(settings, {})};
}

Task start_export(const GridExport& job, const Controls& controls) {
  const Settings& settings = controls.lab.running().settings;
  type_of(settings).require_other_file(settings, job.path);
  std::error_code ignored;
  for (const Path& other : job.other_files()) {
    type_of(settings).require_other_file(settings, other);
    // The file dialog has asked only about replacing an earlier export of this name.
    if (exists(other, ignored) && !exists(job.path, ignored))
      throw Error("{} is already there; choose another name", printable(other.string()));
  }
  return in_background(job, controls);
}

struct SizeOptions {
  void describe(Binder& binder) {
    static constexpr std::array<Name, 2> keeps{"area", "scale"};
    binder.always();
    binder.choice({"size", "Size", "Samples along each side."}, size, sizes);
    binder.only_if(size == Size::custom);
    binder.numbers({"sides", "Samples", "The width and the height.", "xy"}, sides,
                   {1, Region::longest_side, Scale::logarithmic});
    binder.only_if(size != Size::screen);
    binder.choice({"keep", "Keep",
                   "The area on screen, in finer or coarser samples; or the same samples, over "
                   "more or less ground."},
                  keep, keeps);
  }

  // A format that holds no volume takes the slice that the scene shows.
  void apply_to(GridExport& job, bool holds_volumes) const {
    Region& region = job.region;
    job.volume = region.size.z > 1 && holds_volumes;
    if (!job.volume) {
      region.origin.z += job.grid->shape().slice;
      region.size.z = 1;
    }
    if (size == Size::screen) return;

    const glm::uvec2 wanted = size == Size::custom ? sides : glm::uvec2(engine_side(size));
    Extent extent{wanted.x, wanted.y, region.size.z};
    if (keep == Keep::area) {
      if (job.volume) extent.z = std::max(extent.z * extent.x / region.size.x, 1U);
      job.fit_to(extent);
    }
    region.size = extent;
  }

  Size size = Size::screen;
  glm::uvec2 sides{4096};
  Keep keep = Keep::area;
};

std::string samples_in(const GridExport& job) {
  const Extent size = job.region.size;
  return formatted("{} × {}{} samples", size.x, size.y,
                   job.volume ? formatted(" × {}", size.z) : "");
}

struct NoiseOptions : FormOptions<GridFormat> {
  void describe(Binder& binder) {
    static constexpr std::array<Name, 2> greens{"up", "down"};
    describe_format(binder, "16-bit formats map -1 to 0 and 1 to 65535.");
    binder.only_if(format().normals);
    binder.choice({"green", "Green", "Up suits OpenGL, Unity and Godot; down, DirectX and Unreal."},
                  green, greens);
    size.describe(binder);
  }

  [[nodiscard]] GridExport job(const Controls& controls, Path path) const {
    GridExport job = scene_export(controls, std::move(path));
    if (format().normals) job.normals = green;
    size.apply_to(job, format().volumes);
    return job;
  }

  static bool is_offered(const Controls& controls) { return offers(controls, Output::Kind::grid); }

  [[nodiscard]] Label summary(const Controls& controls) const {
    const GridExport planned = job(controls, {});
    return Label("{}, {} row first.\nA value of 1 stands {:.4g} sample spacings high.",
                 samples_in(planned), format().bottom_row_first ? "bottom" : "top",
                 planned.grid->shape().height);
  }

  [[nodiscard]] Task start(const Path& path, const Controls& controls) const {
    return start_export(job(controls, path), controls);
  }

  Green green = Green::up;
  SizeOptions size;
};

struct TerrainOptions {
  static constexpr Name scene = "export";
  enum class Form { usual, heights, glb, obj };
  enum class Maps { all, none, some };

  void describe(Binder& binder) {
    static constexpr std::array<Name, 4> forms{"What it prefers", "Heightmap", "glTF mesh",
                                               "OBJ mesh"};
    static constexpr std::array<Name, 4> details{"A quarter", "A half", "Usual", "Double"};
    static constexpr std::array<Name, 3> amounts{"all", "none", "some"};
    binder.section("export", "Export");
    binder.choice(
        {"engine", "For", "It sets the size, the order of rows, the units and the normals' green."},
        engine, engine_names());
    binder.choice({"form", "As", "A heightmap, or a mesh with its texture."}, form, forms);
    binder.choice({"detail", "Detail", "How many samples lie along a side."}, detail, details);
    binder.number({"width", "Width", "In metres; 0 for the engine's usual one."}, width,
                  {0, GridExport::widths.max, Scale::logarithmic});
    binder.choice({"maps", "Maps", "PNGs beside the file, all aligned with it."}, maps, amounts);
    binder.only_if(maps == Maps::some);
    binder.text(
        {"list", "Which", "Of height, normal, slope, flow, sediment, water, splat and colour."},
        list);
  }

  [[nodiscard]] Name ending() const {
    const Engine& target = engines()[engine];
    if (form == Form::obj) return ".obj";
    return form == Form::glb || (form == Form::usual && target.prefers_mesh) ? ".glb"
                                                                             : target.heightmaps[0];
  }

  [[nodiscard]] GridExport job(const Controls& controls, Path path) const {
    GridExport job = scene_export(controls, std::move(path));
    job.suit(engines()[engine]);
    if (width > 0) job.metres_a_scene = width;
    const std::uint32_t side = ((job.engine->side - 1) << detail) / 4 + 1;
    job.fit_to({side, side});
    return job;
  }

  static bool is_offered(const Controls& controls) {
    return controls.lab.is_running() &&
           type_of(controls.lab.running().settings).view == ViewKind::terrain;
  }

  [[nodiscard]] Label summary(const Controls& controls) const {
    const GridExport planned = job(controls, Path("name").concat(ending()));
    return Label("A {} of {}.\n{}", ending(), samples_in(planned), planned.advice());
  }

  [[nodiscard]] Task start(const Path& path, const Controls& controls) const {
    GridExport planned = job(controls, path);
    if (maps != Maps::none) planned.maps = maps_named(maps == Maps::all ? "all" : list);
    return start_export(planned, controls);
  }

  std::size_t engine = 0;
  Form form = Form::usual;
  int detail = 2;
  double width = 0;
  Maps maps = Maps::all;
  std::string list = "normal, splat";
};

struct LayerOptions : FormOptions<PackFormat> {
  void describe(Binder& binder) {
    describe_format(
        binder,
        "PNG and DDS hold bytes, and the others floats. A PNG has a volume's slices side by side.");
    binder.text({"layers", "Layers",
                 "Names or numbers for red, green, blue and alpha; all is the whole stack. By "
                 "default, the first four."},
                layers);
    size.describe(binder);
  }

  [[nodiscard]] GridExport job(const Controls& controls, Path path) const {
    GridExport job = scene_export(controls, std::move(path));
    job.packed = trim(layers);
    const NoiseStack stack = controls.lab.running().settings.as<NoiseStack>();
    for (std::size_t i = 0, taken = 0; trim(layers).empty() && i < stack.layers.size() && taken < 4;
         ++i) {
      if (stack.layers.at(i).present) append(job.packed, "{}{}", taken++ > 0 ? ", " : "", i + 1);
    }
    size.apply_to(job, format().volumes);
    return job;
  }

  static bool is_offered(const Controls& controls) { return offers(controls, Output::Kind::grid); }

  [[nodiscard]] Label summary(const Controls& controls) const {
    const GridExport planned = job(controls, {});
    return Label("{}, whose channels are these layers: {}.", samples_in(planned), planned.packed);
  }

  [[nodiscard]] Task start(const Path& path, const Controls& controls) const {
    return start_export(job(controls, path), controls);
  }

  std::string layers;
  SizeOptions size;
};

struct SurfaceOptions : FormOptions<MeshFormat> {
  void describe(Binder& binder) { describe_format(binder, "Both keep a colour for each vertex."); }

  static bool is_offered(const Controls& controls) {
    return offers(controls, Output::Kind::surface);
  }

  [[nodiscard]] Label summary(const Controls& /*controls*/) const {
    return Label("The surface at the scene's full size, without holes. It is 3 m wide, with y up.");
  }

  [[nodiscard]] Task start(const Path& path, const Controls& controls) const {
    const Settings settings = controls.lab.running_now();
    return in_background(SurfaceExport{path, type_of(settings).make()->surface(settings, {})},
                         controls);
  }
};

}  // namespace

ExportForm noise_form() { return form_of<NoiseOptions>("Noise"); }
ExportForm terrain_form() { return form_of<TerrainOptions>("Terrain"); }
ExportForm layers_form() { return form_of<LayerOptions>("Layers"); }
ExportForm surface_form() { return form_of<SurfaceOptions>("Mesh"); }

}  // namespace spindrift::ui
