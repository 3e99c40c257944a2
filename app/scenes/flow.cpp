#include "scenes/flow.h"

#include "core/format.h"
#include "engine/flow.h"
#include "scenes/catalog.h"
#include "scenes/particle_scene.h"

namespace spindrift {
namespace {

struct FlowSceneParams {
  static constexpr std::string_view scene = "flow";

  void describe(Binder& binder) {
    flow.describe(binder);
    look.describe(binder);
    binder.number({"trails", "Trails", "Seconds that light takes to fade; 0 for no trails."},
                  trails, {0, 2});
    camera.describe(binder);
    binder.number({"aperture", "Aperture", "The lens's radius, which blurs what is out of focus."},
                  aperture, {0, 0.5});
    binder.only_if(aperture > 0);
    binder.number({"focus", "Focus", "How far in front of the centre the picture is sharp."}, focus,
                  {-4, 4});
  }

  FlowParams flow;
  ParticleLook look;
  double trails = 0;
  OrbitCamera camera;
  double aperture = 0;
  double focus = 0;
};

// The sizes of the buffers that a step writes.
std::vector<std::size_t> output_sizes(const FlowParams& flow, glm::ivec2 size) {
  if (flow.drawing == Drawing::splats) return {Flow::light_bytes(size)};
  std::vector<std::size_t> sizes;
  for (const std::uint32_t count : Particles::slab_counts(flow.count)) {
    sizes.push_back(sizeof(ParticleVertex) * count);
  }
  return sizes;
}

std::vector<Grip> grips_of(const FlowParams& flow) {
  std::vector<Grip> grips;
  for (int number = 1; const Attractor& attractor : flow.forces.attractors) {
    if (attractor.strength != 0) {
      grips.push_back({formatted("attractor{}.position", number), formatted("Attractor {}", number),
                       attractor.position});
    }
    ++number;
  }
  if (const Sphere& obstacle = flow.forces.obstacle; obstacle.radius > 0) {
    grips.push_back({"obstacle.position", "Obstacle", obstacle.position, obstacle.radius});
  }
  grips.push_back({"emitter.position", "Emitter", flow.emitter.position});
  return grips;
}

class FlowScene final : public ParticleScene {
 public:
  void configure(Backend& backend, const Settings& settings, glm::ivec2 size) override {
    const auto params = settings.as<FlowSceneParams>();
    flow_.require_room(backend, params.flow, Flow::Needs::state_and_vertices);

    // All that can fail comes first. A buffer that keeps its size stays registered.
    std::vector<std::shared_ptr<SharedBuffer>> outputs;
    for (const std::size_t bytes : output_sizes(params.flow, size)) {
      const std::size_t i = outputs.size();
      const bool keep =
          i < outputs_.size() && outputs_[i]->suits(backend) && outputs_[i]->bytes() == bytes;
      outputs.push_back(keep ? outputs_[i] : std::make_shared<SharedBuffer>(backend, bytes));
    }
    std::optional<FilmImages> film = new_film(size);
    flow_.configure(backend, params.flow);

    // Trails would smear a moving camera's picture, and hide any change to a paused one.
    if (film || paused_ || params.camera != params_.camera) exposed_ = 0;
    set_up(std::move(film), params.camera, grips_of(params.flow));
    outputs_ = std::move(outputs);
    shared_.clear();
    written_.clear();
    for (const auto& output : outputs_) {
      shared_.push_back(output.get());
      written_.push_back(&output->for_kernels());
    }
    params_ = params;
  }

  [[nodiscard]] std::span<SharedBuffer* const> shared_buffers() const override { return shared_; }
  [[nodiscard]] const ParticleSystem& system() const override { return flow_; }
  [[nodiscard]] const FlowField* field() const override { return &flow_.field(); }

  // The picture is a mean over the recent past, so trails leave the exposure as it is.
  void step(SimTime time) override {
    turn_camera(time);
    Lens view = lens();
    if (params_.trails > 0) view.shutter = static_cast<float>(seconds(time));
    flow_.step(time, view, written_);
    const double past =
        params_.trails > 0 ? exposed_ * std::exp(-seconds(time) / params_.trails) : 0;
    exposed_ = past + seconds(time);
    kept_ = past > 0 ? past / exposed_ : 0;
    paused_ = time == SimTime();
  }

  void draw(const Canvas& canvas) override {
    const bool splats = params_.flow.drawing == Drawing::splats;
    outputs_.front()->for_drawing().bind_storage(0);
    resolve_.set("kept", kept_);
    resolve_.set("added", splats ? 1 - kept_ : 0.0);
    fill_image(resolve_, light());
    if (!splats) draw_points();
    develop(params_.look, canvas);
  }

 private:
  // All the particles together are as bright as a white square of side 1, so that the exposure
  // holds whatever their count, the picture's size and the camera's distance.
  [[nodiscard]] Lens lens() const {
    const double focal_pixels = OrbitCamera::focal_length * static_cast<float>(light().size().y);
    const double brightness = std::exp2(params_.look.exposure + 3) * focal_pixels * focal_pixels /
                              static_cast<double>(params_.flow.count);
    const Viewpoint view = viewpoint();
    return {.to_clip = view.to_clip,
            .size = light().size(),
            .brightness = static_cast<float>(brightness),
            .eye = view.eye,
            .aperture = static_cast<float>(params_.aperture),
            .focus = static_cast<float>(std::max(params_.camera.distance - params_.focus, 0.1))};
  }

  void draw_points() const {
    const Lens view = lens();
    target().bind(&light());
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    points_.use();
    points_.set("to_clip", view.to_clip);
    points_.set("brightness", view.brightness * (1 - kept_));
    for (const auto& vertices : outputs_) target().draw(vertices->for_drawing(), vertices->bytes());
    glDisable(GL_BLEND);
  }

  gl::Program resolve_{gl::embedded_stage("shaders/resolve_light.comp")};
  gl::Program points_{gl::embedded_stage("shaders/points.vert"),
                      gl::embedded_stage("shaders/points.frag")};

  FlowSceneParams params_;
  Flow flow_;
  std::vector<std::shared_ptr<SharedBuffer>> outputs_;
  std::vector<SharedBuffer*> shared_;
  std::vector<Buffer*> written_;
  double exposed_ = 0;  // Seconds of light in the picture, less what has faded.
  double kept_ = 0;     // The share of this frame that comes from earlier ones.
  bool paused_ = false;
};

FlowParams flow_of(const Settings& settings) { return settings.as<FlowParams>(); }

constexpr auto sizes = std::to_array<SizeKey>({{"particles.count", 512 << 10, 1, 32}});

std::unique_ptr<ParticleSystem> simulate(Backend& backend, const Settings& settings) {
  auto flow = std::make_unique<Flow>();
  flow->configure(backend, flow_of(settings));
  return flow;
}

}  // namespace

SceneType flow_scene() {
  return {.schema = schema_of<FlowSceneParams>(),
          .summary = "Particles carried by divergence-free noise",
          .showcase = opening_preset,
          .item_name = "particles",
          .mouse_help = "Drag to orbit or to move a ring; scroll",
          .make = make_scene<FlowScene>,
          .kernels = [](const Settings& settings) { return Flow::kernels(flow_of(settings)); },
          .navigate = orbit<FlowSceneParams>,
          .sizes = sizes,
          .simulate = simulate,
          .field_at = [](const Settings& settings,
                         SimTime time) { return FlowField::after(flow_of(settings), time); }};
}

}  // namespace spindrift
