#include "cli/commands.h"
#include "core/error.h"
#include "core/system.h"
#include "export/noise_export.h"
#include "scenes/catalog.h"

namespace spindrift::cli {
namespace {

constexpr NumberList size_list{"--size", "W, WxH or WxHxD",        'x', 1, 3,
                               1,        NoiseExport::longest_side};
constexpr std::int64_t farthest = 1'000'000'000'000'000;
constexpr NumberList origin_list{"--origin", "X[,Y[,Z[,W]]]", ',', 1, 4, -farthest, farthest};

NoiseExport plan(const Options& options) {
  const Settings settings = options.adjusted(load_scene(*options.scene));
  const SceneType& type = type_of(settings);
  if (type.noise_at == nullptr) {
    throw InputError("a {} scene cannot be exported; field, terrain and clouds can",
                     type.schema.scene);
  }
  NoiseExport job{*options.output,
                  type.noise_at(settings, fixed_step * options.frame_count(0).value_or(0))};
  job.volume = job.view.region.size.z > 1;

  if (options.size) {
    const std::vector<std::int64_t> sides = size_list.parse(*options.size);
    const auto side = [&](std::size_t axis) { return static_cast<std::uint32_t>(sides.at(axis)); };
    job.volume = sides.size() == 3;
    const Extent size{side(0), side(sides.size() > 1 ? 1 : 0), job.volume ? side(2) : 1};
    if (options.fit) job.fit_to(size);
    job.view.region.size = size;
  }
  if (options.origin) {
    const std::vector<std::int64_t> origin = origin_list.parse(*options.origin);
    job.view.region.origin = {};
    for (int axis = 0; axis < std::ssize(origin); ++axis)
      job.view.region.origin[axis] = origin[axis];
  }
  if (options.normals) {
    constexpr std::array<std::string_view, 2> conventions{"opengl", "directx"};
    job.normals = choice("--normals", options.normals, conventions) == 0 ? Green::up : Green::down;
  }
  return job;
}

bool show_progress(double done) {
  if (stderr_is_terminal()) {
    constexpr int width = 40;
    const std::string bar(static_cast<std::size_t>(done * width), '#');
    fmt::print(stderr, "\r[{:<{}}] {:3.0f}%", bar, width, done * 100);
    if (done == 1 || interrupted()) fmt::print(stderr, "\n");
  }
  return !interrupted();
}

}  // namespace

void export_scene(const Options& options) {
  const BackendChoice wanted(options);
  const NoiseExport job = plan(options);
  job.validate();
  catch_interrupts();

  const bool may_use_gl = wanted.kind().value_or(BackendKind::gl) == BackendKind::gl;
  const auto context = may_use_gl ? wanted.try_headless() : nullptr;
  if (const auto warning = job.run(*wanted.open(), show_progress))
    fmt::print(stderr, "{}\n", *warning);
}

}  // namespace spindrift::cli
