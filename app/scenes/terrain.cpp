#include "scenes/terrain.h"

#include "render/outdoors.h"
#include "scenes/noise_scene.h"

namespace spindrift {
namespace {

enum class Climate { alpine, desert, tropical, volcanic };

struct TerrainParams {
  static constexpr std::string_view scene = "terrain";

  TerrainParams() {
    stack.space = {.dimensions = 2, .speed = 0};
    stack.layers[0].noise = {.frequency = 0.0013, .octaves = 9};
    stack.height = 380;
    outdoors.altitude = 0.9;
  }

  void describe(Binder& binder) {
    static constexpr std::array<std::string_view, 4> climates{"alpine", "desert", "tropical",
                                                              "volcanic"};
    stack.describe(binder);
    binder.section("terrain", "Terrain");
    binder.number(
        {"resolution", "Resolution", "Samples along each side of the square around the camera."},
        resolution, {64, 16384, Scale::logarithmic});
    binder.choice({"climate", "Climate", "The colours of the shore, the ground and the rock."},
                  climate, climates);
    binder.number({"water", "Water", "The value that the water stands at."}, water, {-2, 1});
    binder.number({"snow", "Snow", "The value above which snow lies."}, snow, {-1, 2});
    outdoors.describe(binder);
  }

  // In samples a second.
  [[nodiscard]] glm::dvec2 velocity() const { return outdoors.velocity() * stack.height; }

  // From the camera to the grid's centre, in samples. Most of the grid then lies in view.
  [[nodiscard]] glm::dvec2 lead() const { return outdoors.forward() * (0.4 * resolution); }

  NoiseStack stack;
  std::uint32_t resolution = 4096;
  Climate climate = Climate::alpine;
  double water = -0.12;
  double snow = 0.3;
  Outdoors outdoors;
};

// The grid follows the camera by whole samples. Each keeps its value, so the ground never swims.
class TerrainScene final : public NoiseScene {
 public:
  void configure(Backend& backend, const Settings& settings, glm::ivec2 /*size*/) override {
    const auto params = settings.as<TerrainParams>();
    const glm::ivec2 size(static_cast<int>(params.resolution));
    std::optional<Images> images;
    if (!images_ || images_->heights.size() != size) images = {{size, GL_R32F}, {size, GL_RG16}};
    const double finer = refinement(params.stack, params.resolution);
    configure_noise(backend, params.stack, {params.resolution, params.resolution}, 2);

    if (images_) turned_ = turned_ * finer + (params.lead() - params_.lead() * finer);
    east_.scale(finer);
    south_.scale(finer);
    if (images) images_ = std::move(images);
    params_ = params;
    east_.set_rate(params.velocity().x);
    south_.set_rate(params.velocity().y);
  }

  void step(SimTime time) override {
    east_.advance(time);
    south_.advance(time);
    compute_noise(time, glm::floor(flown()));
    noise().find_normals(buffer(0).for_kernels(), view().region.size, params_.stack.height, false,
                         buffer(1).for_kernels());
  }

  void draw(const Canvas& canvas) override {
    images_->normals.fill_from(buffer(1).for_drawing(), GL_RG, GL_UNSIGNED_SHORT, 1);
    images_->heights.fill_from(buffer(0).for_drawing(), GL_RED, GL_FLOAT, 0);
    const gl::Program& program = rays_.program();
    const glm::dvec2 eye = glm::fract(flown()) + params_.resolution / 2.0 - params_.lead();
    program.set("eye", glm::vec3(eye, params_.outdoors.altitude * params_.stack.height));
    program.set("rise", params_.stack.height);
    program.set("water_level", params_.water);
    program.set("snow_level", params_.snow);
    program.set("climate", static_cast<int>(params_.climate));
    program.set("march_steps", static_cast<int>(params_.outdoors.detail * 400));
    rays_.draw(params_.outdoors, probe(), canvas);
    probe_noise();
  }

 private:
  struct Images {
    gl::Texture heights, normals;
  };

  [[nodiscard]] glm::dvec2 flown() const {
    return turned_ + glm::dvec2(east_.value(), south_.value());
  }

  RayPass rays_{"shaders/terrain.comp"};
  TerrainParams params_;
  Drift east_, south_;
  glm::dvec2 turned_{0};  // How far the grid has swung round the camera.
  std::optional<Images> images_;
};

std::vector<KernelId> kernels(const Settings& settings) {
  std::vector<KernelId> ids = noise_kernels(settings);
  ids.push_back(LayeredNoise::normals_kernel());
  return ids;
}

Settings navigate(const Settings& settings, const Gesture& gesture) {
  auto params = settings.as<TerrainParams>();
  params.outdoors.move(gesture);
  return Settings::from(params);
}

constexpr auto sizes =
    std::to_array<SizeKey>({{"terrain.resolution", 768, 2, 32}, {"camera.detail", 0.3, 2}});

NoiseView view_at(const Settings& settings, SimTime time) {
  const auto params = settings.as<TerrainParams>();
  return view_after(params.stack, {params.resolution, params.resolution}, time,
                    glm::floor(params.velocity() * seconds(time)));
}

}  // namespace

SceneType terrain_scene() {
  return {.schema = schema_of<TerrainParams>(),
          .summary = "Noise as a landscape to fly over",
          .showcase = "alps",
          .item_name = "heights",
          .mouse_help = "Drag to steer, scroll to climb or dive",
          .make = make_scene<TerrainScene>,
          .kernels = kernels,
          .navigate = navigate,
          .sizes = sizes,
          .noise_at = view_at};
}

}  // namespace spindrift
