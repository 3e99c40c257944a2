#include "scenes/grains.h"

#include "engine/grains.h"
#include "render/spheres.h"
#include "scenes/particle_scene.h"

namespace spindrift {
namespace {

struct GrainSceneParams {
  static constexpr std::string_view scene = "grains";

  void describe(Binder& binder) {
    grains.describe(binder);
    look.describe(binder);
    binder.number({"samples", "Samples", "For each pixel's shadow and ambient occlusion."}, samples,
                  {1, 64, Scale::logarithmic});
    camera.describe(binder);
  }

  GrainParams grains;
  ParticleLook look{.bloom = 0.1};
  int samples = 20;
  OrbitCamera camera{.yaw = 25, .pitch = 22, .distance = 5, .height = -0.6, .spin = 0};
};

class GrainScene final : public ParticleScene {
 public:
  void configure(Backend& backend, const Settings& settings, glm::ivec2 size) override {
    const auto params = settings.as<GrainSceneParams>();
    const std::size_t bytes = params.grains.count * sizeof(ParticleVertex);
    std::unique_ptr<SharedBuffer> vertices;
    if (!vertices_ || !vertices_->suits(backend) || bytes != vertices_->bytes()) {
      vertices = std::make_unique<SharedBuffer>(backend, bytes);
    }
    std::optional<FilmImages> film = new_film(size);
    std::optional<SphereImages> images;
    if (film) images.emplace(size);
    grains_.configure(backend, params.grains);

    std::vector<Grip> grips;
    const Sphere& ball = params.grains.ball;
    if (ball.radius > 0) grips.push_back({"ball.position", "Ball", ball.position, ball.radius});
    set_up(std::move(film), params.camera, std::move(grips));
    if (images) images_ = std::move(images);
    if (vertices) vertices_ = std::move(vertices);
    shared_ = vertices_.get();
    params_ = params;
  }

  [[nodiscard]] std::span<SharedBuffer* const> shared_buffers() const override {
    return {&shared_, 1};
  }
  [[nodiscard]] const ParticleSystem& system() const override { return grains_; }

  void step(SimTime time) override {
    turn_camera(time);
    grains_.advance(time);
    grains_.show(vertices_->for_kernels());
  }

  void draw(const Canvas& canvas) override {
    spheres_.draw({vertices_->for_drawing(), vertices_->bytes(), params_.grains.radius(),
                   grains_.ball(), params_.grains.ball.radius},
                  {viewpoint(), std::exp2(params_.look.exposure), params_.samples}, target(),
                  *images_, light());
    develop(params_.look, canvas);
  }

 private:
  SpherePass spheres_;
  GrainSceneParams params_;
  Grains grains_;
  std::optional<SphereImages> images_;
  std::unique_ptr<SharedBuffer> vertices_;
  SharedBuffer* shared_ = nullptr;
};

constexpr auto sizes = std::to_array<SizeKey>(
    {{"particles.count", 8 << 10, 1, 200}, {"forces.steps", 2}, {"light.samples", 4}});

std::unique_ptr<ParticleSystem> simulate(Backend& backend, const Settings& settings) {
  auto grains = std::make_unique<Grains>();
  grains->configure(backend, settings.as<GrainParams>());
  return grains;
}

}  // namespace

SceneType grains_scene() {
  return {.schema = schema_of<GrainSceneParams>(),
          .summary = "Spheres that collide in a box",
          .showcase = "beads",
          .item_name = "grains",
          .mouse_help = "Drag to orbit or to move the ball; scroll",
          .make = make_scene<GrainScene>,
          .kernels = [](const Settings& /*settings*/) { return Grains::kernels(); },
          .navigate = orbit<GrainSceneParams>,
          .sizes = sizes,
          .later_cost = 3,  // In a pile each grain touches many more.
          .simulate = simulate};
}

}  // namespace spindrift
