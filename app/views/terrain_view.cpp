// Draws noise as the heights of a landscape, from a camera that flies over it or circles it.

#include "simulations/terrain/terrain.h"
#include "views/outdoors.h"
#include "views/sampled_image.h"
#include "views/view.h"

namespace spindrift {
namespace {

// From above, a long lens keeps the picture true to a map.
constexpr double top_focal_length = 12;

double focal_length_of(const TerrainParams& params) {
  return params.view == TerrainCamera::top ? top_focal_length : RayPass::usual_focal_length;
}

Outdoors aim_of(const TerrainParams& params) {
  Outdoors aim = params.outdoors;
  if (params.view == TerrainCamera::orbit) aim.pitch = -params.tilt;
  if (params.view != TerrainCamera::top) return aim;
  aim.heading = 0;
  aim.pitch = -90;
  aim.haze = 0;
  return aim;
}

class TerrainView final : public View {
 public:
  void configure(Backend& backend, const Settings& settings, glm::ivec2 /*size*/) override {
    const auto next = settings.as<TerrainParams>();
    const Extent size = next.layout().size;
    const std::array bytes{size.volume() * sizeof(float), size.volume() * sizeof(uint)};
    Outputs outputs = outputs_for(backend, std::span(bytes).first(next.has_rivers() ? 2 : 1));
    const bool is_new = outputs.shared != outputs_.shared;
    std::vector<SampledImage> images;
    for (std::size_t i = 0; is_new && i < outputs.shared.size(); ++i)
      images.emplace_back(size, i > 0);
    terrain_.configure(backend, settings);

    if (is_new) images_ = std::move(images);
    is_written_ = is_written_ && !is_new;
    outputs_ = std::move(outputs);
    probe_.invalidate();
    const bool crosses = next.view == TerrainCamera::flight && next.is_bounded();
    const glm::dvec2 velocity = next.outdoors.velocity() * (next.stack.height / next.resolution);
    east_.set_rate(crosses ? velocity.x : 0);
    south_.set_rate(crosses ? velocity.y : 0);
  }

  void pass(SimTime time) override {
    east_.advance(time);
    south_.advance(time);
  }

  void step(SimTime time) override {
    if (is_settled()) return terrain_.advance(time);
    is_written_ = false;
    terrain_.step(time, {Target::Form::samples, outputs_.written});
    if (terrain_.params().has_rivers()) probe_.invalidate();
  }

  void draw(const Canvas& canvas) override {
    for (std::size_t i = 0; !is_written_ && i < images_.size(); ++i)
      images_[i].fill_from(outputs_.shared[i]->for_drawing());
    is_written_ = true;
    images_.front().texture().bind_sampler(0);
    images_.back().texture().bind_sampler(1);
    set_uniforms(terrain_.params());
    rays_.draw(aim_of(terrain_.params()), probe_, canvas, focal_length_of(terrain_.params()));
    probe_.end(outputs_.shared.front()->for_drawing(), terrain_.items());
  }

  [[nodiscard]] Simulation& simulation() override { return terrain_; }
  [[nodiscard]] Probe* probe() override { return &probe_; }
  // Only its axes count, which lie along the ground for panning.
  [[nodiscard]] std::optional<Viewpoint> viewpoint() const override {
    if (terrain_.params().view == TerrainCamera::flight) return std::nullopt;
    const double heading = aim_of(terrain_.params()).heading;
    return Viewpoint{{}, {}, direction(heading + 90, 0), direction(heading, 0), {}};
  }

 private:
  [[nodiscard]] bool is_settled() const override { return is_written_ && terrain_.is_settled(); }

  [[nodiscard]] glm::dvec3 eye_of(const TerrainParams& params) const {
    const double side = params.resolution;
    const double altitude = params.outdoors.altitude * params.stack.height;
    if (!params.is_bounded())
      return {glm::fract(terrain_.flown()) + side / 2 - params.layout().lead, altitude};
    // It starts near the edge, and comes back in at the far one.
    if (params.view == TerrainCamera::flight)
      return {glm::fract(glm::dvec2(0.5 + east_.value(), 0.9 + south_.value())) * side, altitude};
    const Outdoors aim = aim_of(params);
    const glm::dvec3 centre((params.pan + 0.5) * side,
                            std::max(params.water, -0.5) * params.stack.height);
    const double away =
        params.distance * side * focal_length_of(params) / RayPass::usual_focal_length;
    return centre - direction(aim.heading, aim.pitch) * away;
  }

  void set_uniforms(const TerrainParams& params) const {
    const gl::Program& program = rays_.program();
    const Scenery scenery = params.scenery();
    const auto colour = [](const Triple& rgb) { return glm::vec3(rgb.x, rgb.y, rgb.z); };
    program.set("eye", glm::vec3(eye_of(params)));
    program.set("first_sample",
                glm::vec2(glm::i64vec2(terrain_.frame().region.origin) & std::int64_t{1023}));
    program.set("rise", params.stack.height);
    program.set("water_level", params.water);
    program.set("snow_level", params.snow);
    program.set("shore_colour", colour(scenery.shore));
    program.set("lowland_colour", colour(scenery.lowland));
    program.set("highland_colour", colour(scenery.highland));
    program.set("rock_colour", colour(scenery.rock));
    program.set("least_upright", scenery.highland.w);
    program.set("strata", scenery.rock.w);
    program.set("march_steps", static_cast<int>(params.outdoors.detail * 400));
    program.set("is_bounded", params.is_bounded() ? 1 : 0);
    program.set("has_outline", params.view != TerrainCamera::flight ? 1 : 0);
    program.set("has_traces", params.has_rivers() ? 1 : 0);
    program.set("overlay", params.overlay);
  }

  Terrain terrain_;
  RayPass rays_{"shaders/terrain.comp"};
  Probe probe_;
  std::vector<SampledImage> images_;  // The heights, and any traces of water.
  bool is_written_ = false;           // Whether they hold the last step's results.
  Drift east_, south_;                // Of a flight across the square, in its widths.
};

Settings steer(const Settings& settings, const Gesture& gesture) {
  auto params = settings.as<TerrainParams>();
  if (params.view == TerrainCamera::flight) {
    move(params.outdoors, gesture);
    return Settings::from(params);
  }
  glm::dvec2 dragged = gesture.pan;
  if (params.view == TerrainCamera::top) {
    dragged += gesture.drag;
  } else {
    OrbitCamera camera{.yaw = -params.outdoors.heading, .pitch = params.tilt};
    move(camera, gesture);
    params.outdoors.heading = -camera.yaw;
    params.tilt = camera.pitch;
  }
  params.pan -= dragged * (params.distance / RayPass::usual_focal_length);
  params.distance /= gesture.zoom();
  return Settings::from(params);
}

}  // namespace

ViewType terrain_view() {
  return {"Drag to steer or orbit; scroll to climb or zoom", make_alone<TerrainView>, steer};
}

}  // namespace spindrift
