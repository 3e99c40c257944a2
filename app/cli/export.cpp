#include <algorithm>

#include "cli/commands.h"
#include "core/error.h"
#include "core/system.h"
#include "export/noise_export.h"
#include "scenes/catalog.h"
#include "scenes/field.h"

namespace spindrift::cli {
namespace {

constexpr NumberList size_list{"--size", "W, WxH or WxHxD",        'x', 1, 3,
                               1,        NoiseExport::longest_side};
constexpr std::int64_t farthest = 1'000'000'000'000'000;
constexpr NumberList origin_list{"--origin", "X, X,Y or X,Y,Z", ',', 1, 3, -farthest, farthest};

NoiseExport plan(const Options& options) {
  const Settings settings = options.adjusted(load_scene(*options.scene));
  if (&settings.schema() != &schema_of<FieldSceneParams>()) {
    throw InputError("a {} scene cannot be exported; a field scene can", settings.schema().scene);
  }
  const auto field = settings.as<FieldSceneParams>();
  NoiseExport job{*options.output, field.noise, {.size = {field.resolution, field.resolution}}};

  if (options.size) {
    const std::vector<std::int64_t> sides = size_list.parse(*options.size);
    const auto side = [&](std::size_t axis) { return static_cast<std::uint32_t>(sides.at(axis)); };
    job.volume = sides.size() == 3;
    job.region.size = {side(0), side(sides.size() > 1 ? 1 : 0), job.volume ? side(2) : 1};
  }
  if (options.origin) std::ranges::copy(origin_list.parse(*options.origin), &job.region.origin.x);

  Drift drift;
  drift.set_rate(field.noise.speed);
  drift.advance(fixed_step * options.frame_count(0).value_or(0));
  job.drift = drift.value();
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
  const BackendChoice choice(options);
  const NoiseExport job = plan(options);
  job.validate();
  catch_interrupts();

  const bool may_use_gl = choice.kind().value_or(BackendKind::gl) == BackendKind::gl;
  const auto context = may_use_gl ? choice.try_headless() : nullptr;
  job.run(*choice.open(), show_progress);
}

}  // namespace spindrift::cli
