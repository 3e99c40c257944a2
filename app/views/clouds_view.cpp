// Draws a volume of noise as a layer of cloud, or one slice of it from above.

#include "simulations/noise/clouds.h"
#include "views/map.h"
#include "views/noise_view.h"
#include "views/outdoors.h"
#include "views/sampled_image.h"

namespace spindrift {
namespace {

// A volume that does not tile is mirrored instead, which at least leaves no seam.
GLint wrapping(const CloudParams& params, int axis) {
  const std::int64_t period = params.stack.space.period[axis];
  return period > 0 && params.resolution % period == 0 ? GL_REPEAT : GL_MIRRORED_REPEAT;
}

class CloudsView final : public NoiseView {
 public:
  CloudsView() : NoiseView(layout_of<CloudParams>) {}

  void configure(Backend& backend, const Settings& settings, glm::ivec2 /*size*/) override {
    const auto params = settings.as<CloudParams>();
    const Extent size = params.layout().size;
    std::optional<SampledImage> volume;
    if (!volume_ || size != params_.layout().size) volume.emplace(size);
    configure_noise(backend, settings, size);

    if (volume) volume_ = std::move(volume);
    volume_->texture().set_wrapping(wrapping(params, 0), wrapping(params, 1));
    map_.configure(params.look, params.resolution, params.stack.layers[0].noise.frequency);
    params_ = params;
    east_.set_rate(params.outdoors.velocity().x);
    south_.set_rate(params.outdoors.velocity().y);
  }

  void pass(SimTime time) override {
    east_.advance(time);
    south_.advance(time);
  }

  void draw(const Canvas& canvas) override {
    if (params_.view == CloudPicture::slice) {
      map_.draw(drawn(), params_.layout().slice_index(), probe_, canvas);
    } else {
      draw_sky(canvas);
    }
    probe_noise();
  }

 private:
  void draw_sky(const Canvas& canvas) {
    volume_->fill_from(drawn());
    volume_->texture().bind_sampler(0);
    constexpr double width = CloudParams::flatness;
    const glm::dvec2 eye = glm::mod(glm::dvec2(east_.value(), south_.value()), 2 * width);
    const gl::Program& program = rays_.program();
    program.set("eye", glm::vec3(eye, params_.outdoors.altitude));
    program.set("width", width);
    program.set("cover", params_.cover);
    program.set("thickness", params_.density);
    program.set("march_steps", static_cast<int>(params_.outdoors.detail * 220));
    rays_.draw(params_.outdoors, probe_, canvas);
  }

  RayPass rays_{"shaders/clouds.comp"};
  Map map_;
  CloudParams params_;
  Drift east_, south_;
  std::optional<SampledImage> volume_;
};

Settings steer_or_slice(const Settings& settings, const Gesture& gesture) {
  auto params = settings.as<CloudParams>();
  if (params.view == CloudPicture::sky) {
    move(params.outdoors, gesture);
  } else {
    params.slice += gesture.wheel / params.layout().size.z;
  }
  return Settings::from(params);
}

}  // namespace

ViewType clouds_view() {
  return {"Drag to steer, scroll to climb or change slice", make_alone<CloudsView>, steer_or_slice};
}

}  // namespace spindrift
