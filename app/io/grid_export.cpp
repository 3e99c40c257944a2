#include "io/grid_export.h"

#include <algorithm>
#include <bit>
#include <glm/packing.hpp>

#include "core/error.h"
#include "core/text.h"
#include "io/formats.h"
#include "io/terrain_mesh.h"
#include "params/typed.h"
#include "simulations/bands.h"

namespace spindrift {
namespace {

const GridFormat& format_of(const GridExport& job) {
  const GridFormat& heights = Formats<GridFormat>::require(job.path);
  if (job.volume && (!heights.volumes || job.normals)) {
    throw InputError(
        "cannot export a volume to {}; use .npy without normals, .dds, packed layers, or a size of "
        "WxH for one slice",
        printable(job.path.string()));
  }
  if (!job.normals) return heights;
  const auto& all = Formats<GridFormat>::all();
  for (std::size_t i = 0; i < all.kinds.size(); ++i) {
    if (all.kinds[i].normals && all.extensions[i] == extension_of(job.path)) return all.kinds[i];
  }
  throw InputError("cannot export normals to {}; use .png", printable(job.path.string()));
}

const MeshFormat* mesh_format_of(const GridExport& job) {
  return job.packed.empty() ? Formats<MeshFormat>::find(job.path) : nullptr;
}

// Empty for the whole stack.
using PackedLayers = std::vector<std::optional<std::size_t>>;

PackedLayers packed_layers(const GridExport& job) {
  PackedLayers layers;
  for (const std::string_view name : split(job.packed, ',')) {
    layers.push_back(lowercase(trim(name)) == "all"
                         ? std::nullopt
                         : std::optional(job.grid->layer_called(trim(name))));
  }
  if (layers.size() > 4)
    throw InputError("a picture has four channels, and {} layers are named", layers.size());
  return layers;
}

TerrainMesher::Layout mesh_layout(const GridExport& job) {
  const Grid::Shape shape = job.grid->shape();
  const Extent size = job.region.size;
  const std::uint32_t usual =
      (std::max({size.x, size.y, 2U}) - 2) / (GridExport::usual_mesh_side - 1) + 1;
  return {size, job.mesh_step > 0 ? job.mesh_step : std::bit_ceil(usual),
          glm::dvec2(job.region.origin) - job.mesh_centre, job.metres_a_scene / shape.scene.width,
          shape.height};
}

// These three return the least that the file takes, in bytes.
double validate_mesh(const GridExport& job, const MeshFormat& format) {
  const TerrainMesher::Layout layout = mesh_layout(job);
  const glm::uvec2 vertices(TerrainMesher::vertices_along(layout.size.x, layout.step),
                            TerrainMesher::vertices_along(layout.size.y, layout.step));
  if (!job.grid->shape().is_terrain || job.volume || job.normals)
    throw InputError("only a terrain's heights or a solid can be exported as a mesh");
  if (std::min(layout.size.x, layout.size.y) < 2 ||
      std::max(layout.size.x, layout.size.y) > TerrainMesher::most_samples ||
      std::max(vertices.x, vertices.y) > TerrainMesher::most_vertices) {
    throw InputError(
        "a mesh takes 2 to {} samples a side, and up to {} vertices; export tiles, or take a "
        "longer step",
        TerrainMesher::most_samples, TerrainMesher::most_vertices);
  }
  if (glm::length(layout.corner) > 1 << 20)
    throw InputError(
        "a mesh must lie within 1M samples of the scene's centre; move start.origin there");
  return format.bytes_a_vertex * vertices.x * vertices.y;
}

double validate_packed(const GridExport& job) {
  const PackFormat& format = Formats<PackFormat>::require(job.path);
  const Extent size = job.region.size;
  packed_layers(job);
  if (job.normals || job.engine != nullptr)
    throw InputError("packed layers are not a terrain or its normals");
  if (job.volume && !format.volumes)
    throw InputError("cannot export a volume to {}", printable(job.path.string()));
  if (format.open == rgba_png_writer && size.z > 1 &&
      std::max(size.x, size.y) > 16384 / atlas_columns(size.z))
    throw InputError("an atlas of slices is at most 16384 pixels wide and high; use .dds");
  return format.bytes_a_sample * static_cast<double>(size.volume());
}

double validate_heights(const GridExport& job) {
  const GridFormat& format = format_of(job);
  const Extent size = job.region.size;
  if (format.largest_square > 0 && (size.x != size.y || size.x > format.largest_square)) {
    throw InputError(
        "cannot export {}x{} samples to {}; Unity takes a square of up to {}, and .r16 any size",
        size.x, size.y, printable(job.path.string()), format.largest_square);
  }
  if (job.engine != nullptr && !job.normals &&
      !std::ranges::contains(job.engine->heightmaps, extension_of(job.path))) {
    throw InputError("for {}, the name must end in {}, .glb or .obj", job.engine->name,
                     job.engine->heightmaps[0]);
  }
  return format.bytes_a_sample * static_cast<double>(size.volume());
}

// One export as it runs. Each map is a pass over the region.
class Passes {
 public:
  Passes(const GridExport& job, Backend& backend, const Progress& progress)
      : job_(job),
        memory_(backend),
        progress_(progress),
        passes_(job.maps.size() + (mesh_format_of(job) != nullptr ? 3 : 1)) {}

  std::vector<std::string> run() {
    const MapKind slowest =
        job_.maps.empty() ? MapKind::height : std::ranges::min(job_.maps, {}, [](MapKind map) {
          return map < MapKind::flow || map > MapKind::water;
        });
    job_.grid->prepare(memory_, slowest, [&](double done) {
      start_ = 0.7;
      report_progress(progress_, start_ * done, job_.path);
    });
    const MeshFormat* mesh = mesh_format_of(job_);
    if (mesh != nullptr) {
      write_mesh(*mesh);
    } else if (!job_.packed.empty()) {
      write_packed();
    } else {
      write(job_.normals ? MapKind::normal : MapKind::height, job_.path, format_of(job_).open,
            job_.normals.value_or(Green::up));
    }
    for (const MapKind map : job_.maps) {
      if (map == MapKind::colour && mesh != nullptr && mesh->writes_material) continue;
      write(map, path_beside(job_.path, map_names.at(std::to_underlying(map))),
            map == MapKind::colour   ? rgb_png_writer
            : map == MapKind::splat  ? rgba_png_writer
            : map == MapKind::normal ? normal_png_writer
                                     : height_png_writer,
            job_.green);
    }
    std::vector<std::string> warnings = job_.grid->warnings(memory_, job_.region);
    report_progress(progress_, 1, job_.path);
    files_.commit();
    if (clamped_ > 0) {
      warnings.push_back(formatted(
          "{} of {} samples lay outside -1 to 1 and were clamped; output.levels brings them in",
          clamped_, job_.region.size.volume()));
    }
    return warnings;
  }

 private:
  template <class Visit>
  void pass(const Visit& visit) {
    for_each_band(job_.region, job_.band_samples, 0, [&](const Region& band) {
      visit(band);
      done_ += static_cast<double>(band.size.volume()) /
               static_cast<double>(job_.region.size.volume() * passes_);
      report_progress(progress_, std::lerp(start_, 0.999, done_), job_.path);
    });
  }

  // Of a map, or else of a layer.
  std::span<const std::byte> compute(const Region& band, MapKind map,
                                     std::optional<std::size_t> layer = {}) {
    host_.resize(band.size.volume() * sizeof(float));
    Buffer& samples = memory_.at_least("band", 0, host_.size());
    layer ? job_.grid->fill_layer(memory_, *layer, band, samples)
          : job_.grid->fill_map(memory_, map, band, samples);
    memory_.backend().read(samples, 0, host_);
    return host_;
  }

  void write(MapKind map, const Path& path, decltype(GridFormat::open) open, Green green) {
    const std::unique_ptr<RowWriter> writer =
        open(files_.add(path), {job_.region.size, job_.volume, green});
    pass([&](const Region& band) { writer->write(compute(band, map)); });
    writer->finish();
    if (map == MapKind::height) allow_clamping(writer->clamped(), std::nullopt);
  }

  // Integers hold -1 to 1. Only a user who has chosen levels for the stack has agreed to lose more.
  void allow_clamping(std::uint64_t samples, std::optional<std::size_t> layer) {
    clamped_ = std::max(clamped_, samples);
    if (samples == 0 || (!layer && job_.grid->shape().has_levels)) return;
    throw InputError(
        "{} of {} samples lie outside -1 to 1, and would be cut off; {}, or export floats to .exr "
        "or .npy",
        samples, job_.region.size.volume(),
        layer ? formatted("narrow layer {}'s remap_to or clamp", *layer + 1)
              : "set output.levels, as Fit Levels does");
  }

  // A channel without a layer is black, or opaque.
  void write_packed() {
    const PackFormat& format = Formats<PackFormat>::require(job_.path);
    const PackedLayers layers = packed_layers(job_);
    const std::unique_ptr<RowWriter> writer =
        format.open(files_.add(job_.path), {job_.region.size, job_.volume, Green::up, true});
    std::vector<glm::vec4> colours;
    std::vector<std::uint32_t> bytes;
    std::array<std::uint64_t, 4> outside{};
    pass([&](const Region& band) {
      colours.assign(band.size.volume(), {-1, -1, -1, 1});
      for (int channel = 0; channel < std::ssize(layers); ++channel) {
        const std::span values =
            as_elements<float>(compute(band, MapKind::height, layers[channel]));
        for (std::size_t i = 0; i < values.size(); ++i) colours[i][channel] = values[i];
        outside.at(channel) += std::ranges::count_if(values, is_out_of_range);
      }
      if (format.floats) return writer->write(std::as_bytes(std::span(colours)));
      bytes.clear();
      for (const glm::vec4& colour : colours)
        bytes.push_back(glm::packUnorm4x8(0.5F * colour + 0.5F));
      writer->write(std::as_bytes(std::span(bytes)));
    });
    writer->finish();
    for (std::size_t channel = 0; channel < layers.size() && !format.floats; ++channel)
      allow_clamping(outside.at(channel), layers[channel]);
  }

  void write_mesh(const MeshFormat& format) {
    TerrainMesher mesher(mesh_layout(job_));
    for (const MapKind map : {MapKind::height, MapKind::normal, MapKind::colour}) {
      pass([&](const Region& band) {
        mesher.add(map, band.origin.y - job_.region.origin.y, compute(band, map));
      });
    }
    format.write(mesher.finish(), job_.path, files_);
  }

  const GridExport& job_;
  ScratchPool memory_;
  const Progress& progress_;
  std::size_t passes_;
  double start_ = 0, done_ = 0;
  std::uint64_t clamped_ = 0;
  PendingFiles files_;
  std::vector<std::byte> host_;
};

}  // namespace

std::vector<MapKind> maps_named(std::string_view list) {
  std::vector<MapKind> maps;
  const bool all = lowercase(trim(list)) == "all";
  for (const std::string_view name :
       all ? std::vector(map_names.begin(), map_names.end()) : split(list, ',')) {
    const std::string word = lowercase(trim(name));
    const auto map =
        static_cast<MapKind>(choice("a map", word == "color" ? "colour" : word, map_names));
    if (!std::ranges::contains(maps, map)) maps.push_back(map);
  }
  return maps;
}

void GridExport::fit_to(Extent size) {
  const double factor = 1.0 * spacings_in(size.x) / spacings_in(region.size.x);
  mesh_centre = (mesh_centre - glm::dvec2(region.origin)) * factor;
  grid->refine(region.origin, spacings_in(size.x), spacings_in(region.size.x));
  region = {.size = size};
}

void GridExport::suit(const Engine& target) {
  engine = &target;
  green = target.green;
  if (target.width > 0) metres_a_scene = target.width;
}

std::vector<Path> GridExport::other_files() const {
  std::vector<Path> paths;
  paths.reserve(maps.size());
  for (const MapKind map : maps)
    paths.push_back(path_beside(path, map_names.at(std::to_underlying(map))));
  if (const MeshFormat* mesh = mesh_format_of(*this); mesh != nullptr && mesh->writes_material)
    paths.insert(paths.end(), {path_beside(path, "colour"), Path(path).replace_extension(".mtl")});
  return paths;
}

std::string GridExport::advice() const {
  if (engine == nullptr || normals) return {};
  const TerrainMesher::Layout layout = mesh_layout(*this);
  const TerrainScale scale{
      {region.size.x, region.size.y}, layout.spacing, layout.height * layout.spacing};
  const double water = grid->shape().water;
  return (mesh_format_of(*this) == nullptr
              ? engine->heightmap_advice(scale)
              : formatted("{} It is {:.6g} m wide.", engine->mesh_advice, scale.size().x)) +
         (water > -1 ? formatted(" The sea is at a height of {:.4g} m.", water * scale.height)
                     : "");
}

void GridExport::validate() const {
  const MeshFormat* mesh = mesh_format_of(*this);
  const double bytes = mesh != nullptr   ? validate_mesh(*this, *mesh)
                       : !packed.empty() ? validate_packed(*this)
                                         : validate_heights(*this);
  if (volume && !maps.empty())
    throw InputError("a volume has no maps; give a size of WxH for one slice");
  grid->require(MapKind::height, region);
  for (const MapKind map : maps) grid->require(map, region);
  require_space(path, static_cast<std::uint64_t>(bytes));
  for (const Path& other : other_files()) require_writable(other);
}

std::optional<std::string> GridExport::run(Backend& backend, const Progress& progress) const {
  std::vector<std::string> remarks = Passes(*this, backend, progress).run();
  if (std::string words = advice(); !words.empty()) remarks.push_back(std::move(words));
  return remarks.empty() ? std::nullopt : std::optional(join(remarks, "\n"));
}

}  // namespace spindrift
