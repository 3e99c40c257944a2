#include "simulations/solid/solid.h"

#include "core/error.h"
#include "core/text.h"
#include "declared/solid/count.h"
#include "declared/solid/emit.h"
#include "simulations/particles/particle_args.h"
#include "simulations/solid/cube_cases.h"

namespace spindrift {
namespace {

Extent cubes_of(const SolidParams& params) {
  const Extent size = params.layout().size;
  return {size.x - 1, size.y - 1, size.z - 1};
}

CubeArgs cube_args(const SolidParams& params, std::uint32_t vertices) {
  const Extent size = params.layout().size;
  const bool by_radius = params.colour_by == SolidParams::ColourBy::radius;
  const double half = SolidParams::width / 2 * (by_radius ? 1.0 : 1.0 * size.z / size.x);
  const double span = params.colour_range.y - params.colour_range.x;
  const double scale = 1 / std::copysign(std::max(std::abs(span), 1e-6), span);
  return {.shading = triple({0, by_radius ? 0 : scale / half, 0}, -params.colour_range.x * scale),
          .width = size.x,
          .height = size.y,
          .depth = size.z,
          .level = static_cast<float>(params.level),
          .spacing = static_cast<float>(SolidParams::width / size.x),
          .shade_by_radius = static_cast<float>(by_radius ? scale / half : 0),
          .nowhere = vertices};
}

std::vector<KernelId> solid_kernels(const Settings& settings) {
  std::vector<KernelId> ids = NoiseSimulation::kernels(settings);
  std::ranges::copy(Mesher::kernels(), std::back_inserter(ids));
  return ids;
}

std::vector<Check> check_solid(const SimulationType& /*type*/, Backend& backend) {
  SolidParams params;
  params.resolution = 37;
  params.stack.layers[0].noise = {.frequency = 0.1, .octaves = 1, .offset = {0.31, 0.47, 0.23, 0}};
  Check check{.name = "solid", .values = {}, .tolerance = 1e-3};
  for (const ParticleVertex& vertex : Solid().surface(Settings::from(params), {})(backend))
    check.values.insert(check.values.end(),
                        {vertex.position.x, vertex.position.y, vertex.position.z});
  return {std::move(check)};
}

}  // namespace

SolidParams::SolidParams() {
  stack.space = {.dimensions = 3, .speed = 0};
  stack.layers[0].noise = {.frequency = 0.012, .octaves = 3};
}

void SolidParams::describe(Binder& binder) {
  static constexpr std::array<std::string_view, 2> measures{"height", "radius"};
  stack.describe(binder);
  binder.section("solid", "Solid");
  binder.number({"resolution", "Resolution", "Samples along x and y."}, resolution,
                {16, 512, Scale::logarithmic});
  binder.sets_the_size();
  binder.number({"depth", "Depth", "The volume's size along z, which is up, over its width."},
                depth, {0.1, 1});
  binder.sets_the_size();
  binder.number({"level", "Level", "What is above this value is solid."}, level, {-1, 1});
  binder.choice({"colour", "Colour by", "What picks a colour from the palette."}, colour_by,
                measures);
  binder.numbers(
      {"range", "Range", "Where the palette starts and ends. The volume's faces are at 1."},
      colour_range, {-2, 2});
  palette.describe(binder, "The colours to pick from.");
  light.describe(binder);
  describe_sun(binder, sun_azimuth, sun_elevation);
  camera.describe(binder);
}

NoiseLayout SolidParams::layout() const {
  const auto slices = static_cast<std::uint32_t>(std::max(std::round(resolution * depth), 4.0));
  return {.size = {resolution, resolution, slices}, .slice = 0.5};
}

std::vector<KernelId> Mesher::kernels() {
  return {kernels::solid::count(), kernels::solid::emit()};
}

Mesher::Mesher(Backend& backend) : backend_(backend), primitives_(backend.make_primitives()) {
  const std::vector<std::uint32_t> cases = cube_cases();
  table_ = backend.allocate(cases.size() * sizeof(uint));
  write_all(backend, *table_, cases);
}

// The scan leaves the total in one more element, whatever that held.
std::uint32_t Mesher::count(const SolidParams& params, const Buffer& samples) {
  constexpr std::uint32_t most = 96 << 20;
  const TimedStage stage(backend_, "counting");
  const auto cubes = static_cast<std::uint32_t>(cubes_of(params).volume());
  Buffer& firsts = firsts_.at_least(backend_, (cubes + 1) * sizeof(uint));
  backend_.launch(kernels::solid::count(), cubes_of(params), cube_args(params, 0),
                  {samples, *table_, firsts});
  primitives_->scan(firsts, cubes + 1);
  backend_.read(firsts, cubes * sizeof(uint), std::as_writable_bytes(std::span(&count_, 1)));
  if (count_ <= most) return count_;
  throw InputError(
      "the surface has {} triangles, and the limit is {}; lower solid.resolution or the frequency",
      rounded_count(count_ / 3), short_count(most / 3));
}

void Mesher::emit(const SolidParams& params, const Buffer& samples, Buffer& vertices) {
  if (!palette_ || palette_held_ != params.palette) {
    palette_ = palette_buffer(backend_, params.palette);
    palette_held_ = params.palette;
  }
  backend_.clear(vertices);
  const TimedStage stage(backend_, "meshing");
  backend_.launch(kernels::solid::emit(), cubes_of(params), cube_args(params, count_),
                  {samples, *table_, firsts_.at_least(backend_, 0), *palette_, vertices});
}

Surface Solid::surface(const Settings& settings, SimTime ahead) const {
  return [params = settings.as<SolidParams>(),
          frame = frame_ahead(settings, ahead)](Backend& backend) {
    ScratchPool pool(backend);
    Buffer& samples = pool.at_least("volume", 0, frame.region.size.volume() * sizeof(float));
    LayeredNoise(pool).fill(frame, samples);
    Mesher own(backend);
    const auto vertices =
        backend.allocate((own.count(params, samples) + std::size_t{1}) * sizeof(ParticleVertex));
    own.emit(params, samples, *vertices);
    std::vector<ParticleVertex> triangles = read_all<ParticleVertex>(backend, *vertices);
    triangles.pop_back();
    return triangles;
  };
}

extern SimulationType solid_type() {
  static constexpr auto sizes =
      std::to_array<SizeKey>({{"solid.resolution", 64, 3, 32, NoiseSimulation::resized}});
  static constexpr std::array outputs{Output{"value", Output::Kind::grid},
                                      Output{"surface", Output::Kind::surface}};
  return {.schema = schema_of<SolidParams>(),
          .summary = "A volume of noise as caves, rocks or a planet",
          .showcase = "caves",
          .item_name = "voxels",
          .view = ViewKind::solid,
          .outputs = outputs,
          .make = make_simulation<Solid>,
          .kernels = solid_kernels,
          .uses_primitives = true,
          .sizes = sizes,
          .reuses_results = true,
          .check = check_solid};
}

}  // namespace spindrift
