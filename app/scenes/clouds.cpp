#include "scenes/clouds.h"

#include "render/map.h"
#include "render/outdoors.h"
#include "scenes/noise_scene.h"

namespace spindrift {
namespace {

enum class CloudView { sky, slice };

struct CloudParams {
  static constexpr std::string_view scene = "clouds";
  // The volume is this many times as wide as it is high.
  static constexpr std::uint32_t flatness = 8;

  CloudParams() {
    stack.space = {.dimensions = 4, .period = {resolution, resolution, 0, 0}, .speed = 2};
    stack.layers[0].noise = {.frequency = 0.014, .octaves = 5, .gain = 0.55};
    outdoors.altitude = 1.3;
    outdoors.pitch = -10;
  }

  void describe(Binder& binder) {
    static constexpr std::array<std::string_view, 2> views{"sky", "slice"};
    stack.describe(binder);
    binder.section("clouds", "Clouds");
    binder.number(
        {"resolution", "Resolution", "Samples along x and y. The volume is an eighth as high."},
        resolution, {32, 1536, Scale::logarithmic});
    binder.choice({"view", "View", "The lit clouds, or the noise in one level slice."}, view,
                  views);
    binder.only_if(view == CloudView::sky);
    binder.number({"cover", "Cover", "How much of the sky is cloud."}, cover, {0, 1.5});
    binder.number({"density", "Density", "How quickly cloud stops light."}, density,
                  {1, 200, Scale::logarithmic});
    binder.only_if(view == CloudView::slice);
    binder.number({"slice", "Slice", "How far up the volume the slice lies."}, slice, {0, 1});
    look.describe(binder);
    outdoors.describe(binder);
  }

  [[nodiscard]] Extent size() const { return {resolution, resolution, resolution / flatness}; }

  // A volume that does not tile is mirrored instead, which at least leaves no seam.
  [[nodiscard]] GLint wrapping(int axis) const {
    const std::int64_t period = stack.space.period[axis];
    return period > 0 && resolution % period == 0 ? GL_REPEAT : GL_MIRRORED_REPEAT;
  }

  NoiseStack stack;
  std::uint32_t resolution = 640;
  CloudView view = CloudView::sky;
  double cover = 0.6;
  double density = 40;
  double slice = 0.5;
  MapLook look;
  Outdoors outdoors;
};

class CloudScene final : public NoiseScene {
 public:
  void configure(Backend& backend, const Settings& settings, glm::ivec2 /*size*/) override {
    const auto params = settings.as<CloudParams>();
    const Extent size = params.size();
    std::optional<gl::Texture> volume;
    if (!volume_ || size != params_.size())
      volume.emplace(glm::ivec2(size.x, size.y), GL_R32F, size.z);
    configure_noise(backend, params.stack, size, 1);

    if (volume) volume_ = std::move(volume);
    volume_->set_wrapping(params.wrapping(0), params.wrapping(1));
    map_.configure(params.look, params.resolution, params.stack.layers[0].noise.frequency);
    params_ = params;
    east_.set_rate(params.outdoors.velocity().x);
    south_.set_rate(params.outdoors.velocity().y);
  }

  void step(SimTime time) override {
    east_.advance(time);
    south_.advance(time);
    compute_noise(time);
  }

  void draw(const Canvas& canvas) override {
    if (params_.view == CloudView::slice) {
      map_.draw(buffer(0).for_drawing(), slice(params_.size().z), probe(), canvas);
    } else {
      draw_sky(canvas);
    }
    probe_noise();
  }

  [[nodiscard]] std::uint32_t slice(std::uint32_t depth) const override {
    return static_cast<std::uint32_t>(std::round(params_.slice * (depth - 1)));
  }

 private:
  void draw_sky(const Canvas& canvas) {
    volume_->fill_from(buffer(0).for_drawing(), GL_RED, GL_FLOAT, 0);
    constexpr double width = CloudParams::flatness;
    const glm::dvec2 eye = glm::mod(glm::dvec2(east_.value(), south_.value()), 2 * width);
    const gl::Program& program = rays_.program();
    program.set("eye", glm::vec3(eye, params_.outdoors.altitude));
    program.set("width", width);
    program.set("cover", params_.cover);
    program.set("thickness", params_.density);
    program.set("march_steps", static_cast<int>(params_.outdoors.detail * 220));
    rays_.draw(params_.outdoors, probe(), canvas);
  }

  RayPass rays_{"shaders/clouds.comp"};
  Map map_;
  CloudParams params_;
  Drift east_, south_;
  std::optional<gl::Texture> volume_;
};

Settings navigate(const Settings& settings, const Gesture& gesture) {
  auto params = settings.as<CloudParams>();
  if (params.view == CloudView::sky) {
    params.outdoors.move(gesture);
  } else {
    params.slice += gesture.wheel / params.size().z;
  }
  return Settings::from(params);
}

constexpr auto sizes =
    std::to_array<SizeKey>({{"clouds.resolution", 192, 3, 3.5}, {"camera.detail", 0.22, 3}});

NoiseView view_at(const Settings& settings, SimTime time) {
  const auto params = settings.as<CloudParams>();
  return view_after(params.stack, params.size(), time);
}

}  // namespace

SceneType clouds_scene() {
  return {.schema = schema_of<CloudParams>(),
          .summary = "A volume of animated noise as a layer of cloud",
          .showcase = "sunset",
          .item_name = "voxels",
          .mouse_help = "Drag to steer, scroll to climb or change slice",
          .make = make_scene<CloudScene>,
          .kernels = noise_kernels,
          .navigate = navigate,
          .sizes = sizes,
          .noise_at = view_at};
}

}  // namespace spindrift
