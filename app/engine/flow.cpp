#include "engine/flow.h"

#include <glm/gtc/matrix_access.hpp>

#include "core/error.h"
#include "core/text.h"
#include "engine/fixed.h"
#include "engine/seed.h"
#include "prelude/host.h"

#include "particles/flow_args.h"
#include "particles/light.h"

namespace spindrift {
namespace {

static_assert(std::tuple_size_v<PaletteTable> == PALETTE_SIZE);

// The root mean square speed of one octave of particles/curl.h at an amplitude of 1.
constexpr double curl_speed = 0.0398 * 0x1p30;

KernelId flow_kernel(Drawing drawing) { return {"particles/flow.h", static_cast<int>(drawing)}; }

Screen screen_of(const Lens& lens) {
  const auto plane = [](glm::vec4 row) { return Plane{row.x, row.y, row.z, row.w}; };
  const glm::vec2 size = lens.size;
  const glm::vec4 depth = glm::row(lens.to_clip, 3);
  return {plane((glm::row(lens.to_clip, 0) + depth) * size.x / 2.0F),
          plane((glm::row(lens.to_clip, 1) + depth) * size.y / 2.0F),
          plane(depth),
          size.x,
          size.y,
          lens.brightness * LIGHT_WHITE,
          Lens::nearest};
}

// The octaves are independent, so their speeds add as squares.
void set_octaves(const FlowParams& flow, double phase, FlowArgs& args) {
  double squares = 0;
  double weight = 1;
  for (int i = 0; i < flow.octaves; ++i, weight *= flow.gain) squares += weight * weight;

  double amplitude = flow.speed / (curl_speed * std::sqrt(squares));
  double zoom = 1;
  for (int i = 0; i < flow.octaves; ++i) {
    Seeds seeds(flow.seed, i);
    FlowOctave& octave = args.octaves[i];
    octave.frequency = static_cast<float>(flow.frequency * zoom);
    octave.amplitude = static_cast<float>(amplitude);
    octave.seed = seeds.next();
    octave.phase = Fixed(phase).high();
    for (float* shift : {&octave.shift_x, &octave.shift_y, &octave.shift_z}) {
      *shift = static_cast<float>(seeds.next_fraction());
    }
    amplitude *= flow.gain;
    zoom *= flow.lacunarity;
  }
  args.octave_count = flow.octaves;
}

}  // namespace

std::vector<KernelId> Flow::kernels(const FlowParams& flow) {
  return {Particles::spawn_kernel, flow_kernel(flow.drawing)};
}

void Flow::require_room(const Backend& backend, const FlowParams& flow) const {
  const std::int64_t held = particles_.backend() == &backend ? particles_.count() : 0;
  if (flow.count <= held) return;
  // Rebuilding the last slab needs room for it twice; the picture needs some too.
  const auto free = static_cast<std::int64_t>(backend.free_memory() / sizeof(Particles::State));
  const std::int64_t room = held + free - std::min(free / 4, 4 * Particles::slab_size);
  const std::int64_t fits = flow.drawing == Drawing::points ? room / 2 : room;
  if (flow.count > fits) {
    throw Error("{} particles do not fit in the memory of {}; {} would", short_count(flow.count),
                backend.info().device, short_count(fits >> 20 << 20));
  }
}

void Flow::configure(Backend& backend, const FlowParams& flow) {
  std::unique_ptr<Buffer> palette;
  if (&backend != particles_.backend() || flow.palette != params_.palette) {
    const PaletteTable table = palette_table(flow.palette);
    palette = backend.allocate(sizeof table);
    write_all(backend, *palette, table);
  }
  particles_.arrange(backend, flow);

  if (palette) palette_ = std::move(palette);
  params_ = flow;
  phase_.set_rate(flow.evolution);
}

void Flow::step(SimTime time, const Lens& lens, std::span<Buffer* const> outputs) {
  phase_.advance(time);
  FlowArgs args{};
  args.emitter = emitter_of(params_);
  args.screen = screen_of(lens);
  set_octaves(params_, phase_.value(), args);
  args.colour_by = static_cast<uint>(params_.colour_by);
  args.seconds = static_cast<float>(seconds(time));
  args.lifetime = static_cast<float>(params_.lifetime);
  args.lives_per_second = 1 / args.lifetime;
  args.rise = static_cast<float>(params_.rise);
  args.inverse_top_speed = static_cast<float>(0.55 / std::max(params_.speed, 1e-6));

  Backend& backend = *particles_.backend();
  Kernel& kernel = backend.kernel(flow_kernel(params_.drawing));
  Buffer* light = params_.drawing == Drawing::splats ? outputs.front() : nullptr;
  if (light != nullptr) backend.clear(*light);
  for (std::size_t i = 0; i < particles_.slabs().size(); ++i) {
    Buffer* slab = particles_.slabs()[i].get();
    const auto count = static_cast<uint>(slab->bytes() / sizeof(Particles::State));
    backend.launch(kernel, {count}, args,
                   {slab, palette_.get(), light, light != nullptr ? nullptr : outputs[i]});
    args.first_particle += count;
  }
}

}  // namespace spindrift
