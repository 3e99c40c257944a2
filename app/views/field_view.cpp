// Draws a square slice of noise from above.

#include <algorithm>

#include "simulations/noise/field.h"
#include "views/map.h"
#include "views/noise_view.h"

namespace spindrift {
namespace {

class FieldView final : public NoiseView {
 public:
  FieldView() : NoiseView(layout_of<FieldParams>) {}

  void configure(Backend& backend, const Settings& settings, glm::ivec2 /*size*/) override {
    const auto params = settings.as<FieldParams>();
    configure_noise(backend, settings, params.layout().size);
    map_.configure(params.look, params.resolution, params.stack.layers[0].noise.frequency);
  }

  void draw(const Canvas& canvas) override {
    map_.draw(drawn(), 0, probe_, canvas);
    probe_noise();
  }

 private:
  Map map_;
};

// Panning and zooming edit the noise itself, so detail never runs out and a saved scene holds
// exactly what was on screen.
Settings pan_and_zoom(const Settings& settings, const Gesture& gesture) {
  auto params = settings.as<FieldParams>();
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
  const SceneExtent scene = SceneExtent::of(params.layout().size);
  const glm::dvec2 samples_moved = under_cursor * (zoom - 1) - gesture.drag * samples_a_height;
  for (Layer& layer : params.stack.layers) {
    if (!layer.present) continue;
    layer.noise.frequency /= zoom;
    layer.noise.offset += layer.noise.cells_in({samples_moved, 0, 0});
    if (layer.source != LayerSource::noise) {
      const glm::dvec3 centre = scene.centre + layer.figure.centre * scene.width;
      layer.figure.centre =
          (centre * zoom - glm::dvec3(samples_moved, 0) - scene.centre) / scene.width;
      layer.figure.size *= zoom;
    }
    if (!layer.warp_by.empty()) layer.push *= zoom;
    if (layer.masking.apron() > 0) layer.masking.reach *= zoom;
  }
  params.stack.space.speed *= zoom;
  params.stack.start.drift *= zoom;
  return Settings::from(params);
}

}  // namespace

ViewType field_view() {
  return {"Drag to pan, scroll to zoom", make_alone<FieldView>, pan_and_zoom};
}

}  // namespace spindrift
