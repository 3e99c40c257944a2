#include "scenes/field.h"

#include <algorithm>

#include "scenes/noise_scene.h"

namespace spindrift {
namespace {

class FieldScene final : public NoiseScene {
 public:
  void configure(Backend& backend, const Settings& settings, glm::ivec2 /*size*/) override {
    const auto params = settings.as<FieldSceneParams>();
    configure_noise(backend, params.stack, {params.resolution, params.resolution}, 1);
    map_.configure(params.look, params.resolution, params.stack.layers[0].noise.frequency);
  }

  void step(SimTime time) override { compute_noise(time); }

  void draw(const Canvas& canvas) override {
    map_.draw(buffer(0).for_drawing(), 0, probe(), canvas);
    probe_noise();
  }

 private:
  Map map_;
};

// Panning and zooming edit the noise itself, so detail never runs out and a saved scene holds
// exactly what was on screen.
Settings navigate(const Settings& settings, const Gesture& gesture) {
  auto params = settings.as<FieldSceneParams>();
  const double samples_a_height = params.resolution / std::max(gesture.aspect, 1.0);
  const glm::dvec2 under_cursor = gesture.cursor * samples_a_height +
                                  (params.resolution - 1) / 2.0 +
                                  glm::dvec2(params.stack.start.origin);

  // The layers zoom together, so all stop when one reaches the end of its range.
  double zoom = gesture.zoom();
  for (const Layer& layer : params.stack.layers) {
    if (!layer.present) continue;
    zoom = std::clamp(zoom, layer.noise.frequency / NoiseParams::frequencies.max,
                      layer.noise.frequency / NoiseParams::frequencies.min);
  }
  const glm::dvec2 samples_moved = under_cursor * (zoom - 1) - gesture.drag * samples_a_height;
  for (Layer& layer : params.stack.layers) {
    if (!layer.present) continue;
    layer.noise.frequency /= zoom;
    layer.noise.offset += glm::dvec4(samples_moved * layer.noise.frequency, 0, 0);
  }
  params.stack.space.speed *= zoom;
  params.stack.start.drift *= zoom;
  return Settings::from(params);
}

constexpr auto sizes = std::to_array<SizeKey>({{"field.resolution", 1024, 2, 24}});

NoiseView view_at(const Settings& settings, SimTime time) {
  const auto params = settings.as<FieldSceneParams>();
  return view_after(params.stack, {params.resolution, params.resolution}, time);
}

}  // namespace

void FieldSceneParams::describe(Binder& binder) {
  stack.describe(binder);
  binder.section("field", "Picture");
  binder.number({"resolution", "Resolution", "Samples along each side of the square grid."},
                resolution, {16, 16384, Scale::logarithmic});
  look.describe(binder);
}

SceneType field_scene() {
  return {.schema = schema_of<FieldSceneParams>(),
          .summary = "A slice of animated noise, seen from above",
          .showcase = "atlas",
          .item_name = "samples",
          .mouse_help = "Drag to pan, scroll to zoom",
          .make = make_scene<FieldScene>,
          .kernels = noise_kernels,
          .navigate = navigate,
          .sizes = sizes,
          .noise_at = view_at};
}

}  // namespace spindrift
