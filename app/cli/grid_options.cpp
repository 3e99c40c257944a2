#include "cli/grid_options.h"

#include "core/error.h"
#include "core/text.h"
#include "io/formats.h"
#include "params/typed.h"

namespace spindrift::cli {
namespace {

void take_size(const Options& options, GridExport& job) {
  job.volume = job.region.size.z > 1;
  // A terrain for an engine is the whole scene, unless it is a tile.
  const bool fits = options.fit || (job.engine != nullptr && !options.origin);
  if (options.size) {
    const auto sides =
        NumberList{"--size", "W, WxH or WxHxD", 'x', 1, 3, 1, Region::longest_side}.parse(
            *options.size);
    const auto side = [&](std::size_t axis) { return static_cast<std::uint32_t>(sides.at(axis)); };
    job.volume = sides.size() == 3;
    const Extent size{side(0), side(sides.size() > 1 ? 1 : 0), job.volume ? side(2) : 1};
    if (fits) job.fit_to(size);
    job.region.size = size;
  } else if (job.engine != nullptr || Formats<MeshFormat>::find(job.path) != nullptr) {
    const std::uint32_t side =
        job.engine != nullptr ? job.engine->side : std::min(job.region.size.x | 1, 2049U);
    job.volume = false;
    job.fit_to({side, side});
  }
}

}  // namespace

GridExport grid_export_of(const Options& options, std::shared_ptr<Grid> grid) {
  GridExport job{*options.output, std::move(grid)};
  if (options.engine) job.suit(engines()[choice("--for", *options.engine, engine_names())]);
  if (options.width)
    job.metres_a_scene = real_number("--width", *options.width, GridExport::widths);
  if (options.step) job.mesh_step = whole_number("--step", *options.step, 1, 8192);
  if (options.maps) job.maps = maps_named(*options.maps);
  if (options.pack && trim(*options.pack).empty())
    throw InputError("--pack takes up to four layers, with commas between");
  job.packed = options.pack.value_or(Formats<PackFormat>::find(job.path) != nullptr &&
                                             Formats<GridFormat>::find(job.path) == nullptr
                                         ? "all,all,all"
                                         : "");
  take_size(options, job);
  if (options.origin) {
    constexpr std::int64_t farthest = Region::farthest;
    const auto origin =
        NumberList{"--origin", "X[,Y[,Z[,W]]]", ',', 1, 4, -farthest, farthest}.parse(
            *options.origin);
    job.region.origin = {};
    for (int axis = 0; axis < std::ssize(origin); ++axis) job.region.origin[axis] = origin[axis];
  }
  if (options.normals) {
    constexpr std::array<std::string_view, 2> conventions{"opengl", "directx"};
    job.green = choice("--normals", *options.normals, conventions) == 0 ? Green::up : Green::down;
    if (!std::ranges::contains(job.maps, MapKind::normal)) job.normals = job.green;
  }
  return job;
}

}  // namespace spindrift::cli
