// Draws any particles as points of light that add up, or where their scene offers it as spheres.

#include "views/orbit_view.h"
#include "views/spheres.h"
#include "views/vertex_target.h"

namespace spindrift {
namespace {

// A scene may offer these as `particles.draw`. With the last it has `particles.size` too.
enum class Marks { splats, points, spheres };

Marks marks_of(const Settings& settings) {
  const auto choice = settings.schema().find("particles.draw");
  return static_cast<Marks>(choice ? settings[*choice][0] : 0);
}

// The sizes of the buffers that a step writes.
std::vector<std::size_t> output_sizes(Target::Form form, std::int64_t count, glm::ivec2 size) {
  if (form == Target::Form::light) return {Lens::light_bytes(size)};
  std::vector<std::size_t> sizes;
  for (const std::uint32_t each : slab_counts(count))
    sizes.push_back(sizeof(ParticleVertex) * each);
  return sizes;
}

class GlowView final : public OrbitView {
 public:
  explicit GlowView(const SimulationType& type) : type_(type), simulation_(type.make()) {}

  void configure(Backend& backend, const Settings& settings, glm::ivec2 size) override {
    const auto look = settings.as<GlowLook>();
    const Marks marks = marks_of(settings);
    const Target::Form form = marks == Marks::splats ? Target::Form::light : Target::Form::vertices;
    // All that can fail comes first.
    simulation_->require_room(backend, settings, form);
    Outputs outputs =
        outputs_for(backend, output_sizes(form, type_.particle_count(settings), size));
    std::optional<FilmImages> film = new_film(size);
    std::optional<SphereImages> images;
    if (marks == Marks::spheres && (film || !sphere_images_)) images.emplace(size);
    if (marks == Marks::spheres && !spheres_) spheres_.emplace();
    simulation_->configure(backend, settings);

    if (images || marks != Marks::spheres) sphere_images_ = std::move(images);
    if (sphere_images_) sphere_radius_ = settings.number("particles.size");
    // Trails would smear a dragged camera's picture, and hide any change to a paused one.
    if (film || paused_ || (look.camera != look_.camera && !is_keyed())) exposed_ = 0;
    set_up(std::move(film), look.camera);
    outputs_ = std::move(outputs);
    form_ = form;
    look_ = look;
  }

  [[nodiscard]] Simulation& simulation() override { return *simulation_; }
  void adopt(const std::shared_ptr<Simulation>& simulation) override { simulation_ = simulation; }

  void pass(SimTime time) override {
    OrbitView::pass(time);
    unseen_ += time;
  }

  // The picture is a mean over the recent past, so trails leave the exposure as it is.
  void step(SimTime time) override {
    const double passed = seconds(std::exchange(unseen_, {}));
    Lens view = lens();
    view.shutter = static_cast<float>(look_.trails > 0 ? passed : take_.shutter);
    view.sample = take_.sample;
    simulation_->step(time, {form_, outputs_.written, view});
    const double past = look_.trails > 0 ? exposed_ * std::exp(-passed / look_.trails) : 0;
    exposed_ = past + passed;
    kept_ = past > 0 ? past / exposed_ : 0;
    paused_ = passed == 0;
  }

  void draw(const Canvas& canvas) override {
    if (sphere_images_) {
      spheres_->draw(
          {outputs_.shared.front()->for_drawing(),
           static_cast<int>(simulation_->items()),
           sphere_radius_,
           {},
           0},
          {eye(), std::exp2(look_.light.exposure), SphereLook().samples, take_.is_cut_out()},
          *sphere_images_, light());
      return develop(look_.light, canvas);
    }
    const bool splats = form_ == Target::Form::light;
    outputs_.shared.front()->for_drawing().bind_storage(0);
    resolve_.set("kept", kept_);
    resolve_.set("added", splats ? 1 - kept_ : 0.0);
    fill_image(resolve_, light());
    if (!splats) draw_points();
    develop(look_.light, canvas, false);
  }

 private:
  // All the particles together are as bright as a white square of side 1, so that the exposure
  // holds whatever their count, the picture's size and the camera's distance.
  [[nodiscard]] Lens lens() const {
    const double focal_pixels = OrbitCamera::focal_length * static_cast<float>(light().size().y);
    const double brightness = std::exp2(look_.light.exposure + 3) * focal_pixels * focal_pixels /
                              static_cast<double>(simulation_->items());
    const Viewpoint view = eye();
    return {.to_clip = view.to_clip,
            .size = light().size(),
            .brightness = static_cast<float>(brightness),
            .eye = view.eye,
            .aperture = static_cast<float>(look_.aperture),
            .focus = static_cast<float>(std::max(look_.camera.distance - look_.focus, 0.1))};
  }

  void draw_points() const {
    const Lens view = lens();
    const VertexTarget target(light());
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    points_.use();
    points_.set("to_clip", view.to_clip);
    points_.set("brightness", view.brightness * (1 - kept_));
    for (const SharedBuffer* vertices : outputs_.shared)
      target.draw(vertices->for_drawing(), vertices->bytes());
    glDisable(GL_BLEND);
  }

  gl::Program resolve_{gl::embedded_stage("shaders/resolve_light.comp")};
  gl::Program points_{gl::embedded_stage("shaders/points.vert"),
                      gl::embedded_stage("shaders/points.frag")};

  std::optional<SpherePass> spheres_;
  std::optional<SphereImages> sphere_images_;  // Only while it draws spheres.
  double sphere_radius_ = 0;

  const SimulationType& type_;
  std::shared_ptr<Simulation> simulation_;
  GlowLook look_;
  Target::Form form_ = Target::Form::light;
  SimTime unseen_{};    // Since the last picture.
  double exposed_ = 0;  // Seconds of light in the picture, less what has faded.
  double kept_ = 0;     // The share of this frame that comes from earlier ones.
  bool paused_ = false;
};

std::unique_ptr<View> make_glow(const SimulationType& type) {
  return std::make_unique<GlowView>(type);
}

}  // namespace

ViewType glow_view() {
  return {"Drag to orbit or move a ring; right-drag to pan", make_glow, OrbitView::navigate};
}

}  // namespace spindrift
