// Draws a volume's surface as triangles, and lights them with shadows from the volume itself.

#include "simulations/solid/solid.h"
#include "views/orbit_view.h"
#include "views/sampled_image.h"
#include "views/vertex_target.h"

namespace spindrift {
namespace {

struct SolidImages {
  explicit SolidImages(glm::ivec2 size)
      : colours(size, GL_RGBA8), depths(size, GL_DEPTH_COMPONENT32F) {}

  gl::Texture colours, depths;
};

class SolidView final : public OrbitView {
 public:
  void configure(Backend& backend, const Settings& settings, glm::ivec2 size) override {
    auto params = settings.as<SolidParams>();
    const Extent samples = params.layout().size;
    const std::size_t room = outputs_.shared.empty() ? least_room : outputs_.shared.back()->bytes();
    Outputs outputs = outputs_for(backend, std::array{samples.volume() * sizeof(float), room});
    std::optional<FilmImages> film = new_film(size);
    std::optional<SolidImages> images;
    if (film) images.emplace(size);
    std::optional<SampledImage> volume;
    if (!volume_ || samples != params_.layout().size) volume.emplace(samples);
    solid_.configure(backend, settings);

    set_up(std::move(film), params.camera);
    if (images) images_ = std::move(images);
    if (volume) volume_ = std::move(volume);
    const auto shape_of = [](const SolidParams& each) {
      return std::tie(each.stack, each.resolution, each.depth, each.level, each.colour_by,
                      each.colour_range, each.palette);
    };
    is_written_ =
        is_written_ && outputs.shared == outputs_.shared && shape_of(params) == shape_of(params_);
    outputs_ = std::move(outputs);
    params_ = std::move(params);
    backend_ = &backend;
    larger_.reset();
    probe_.invalidate();
  }

  void step(SimTime time) override {
    if (is_settled()) return solid_.advance(time);
    is_written_ = false;
    solid_.step(time, {Target::Form::samples, outputs_.written});
    const Buffer& samples = *outputs_.written.front();
    bytes_ = solid_.mesher().count(params_, samples) * sizeof(ParticleVertex);
    if (bytes_ < outputs_.shared.back()->bytes()) {
      outputs_.shared.back()->use_first(bytes_ + sizeof(ParticleVertex));
      return solid_.mesher().emit(params_, samples, *outputs_.written.back());
    }
    // The one that is too small stays mapped until this step has ended.
    larger_ = std::make_shared<SharedBuffer>(
        *backend_, (bytes_ + bytes_ / 4 + least_room) / least_room * least_room);
    MappedBuffers mapped(std::array{larger_.get()});
    solid_.mesher().emit(params_, samples, larger_->for_kernels());
    mapped.unmap();
  }

  void draw(const Canvas& canvas) override {
    if (larger_) {
      outputs_.shared.back() = larger_.get();
      outputs_.written.back() = &larger_->for_kernels();
      outputs_.owned.back() = std::move(larger_);
    }
    if (!std::exchange(is_written_, true))
      volume_->fill_from(outputs_.shared.front()->for_drawing());
    draw_triangles();
    shade();
    probe_.end(outputs_.shared.front()->for_drawing(), solid_.items());
    develop(params_.light, canvas);
  }

  [[nodiscard]] Simulation& simulation() override { return solid_; }
  [[nodiscard]] Probe* probe() override { return &probe_; }

 private:
  static constexpr std::size_t least_room = 1 << 20;

  [[nodiscard]] bool is_settled() const override {
    return is_written_ && solid_.reuses() && params_.stack.space.speed == 0 &&
           !params_.stack.kernel;
  }

  void draw_triangles() const {
    const VertexTarget target(images_->colours);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D,
                           images_->depths.name(), 0);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    triangles_.use();
    triangles_.set("to_clip", eye().to_clip);
    target.draw(outputs_.shared.back()->for_drawing(), bytes_, GL_TRIANGLES);
    glDisable(GL_DEPTH_TEST);
  }

  void shade() {
    const glm::vec3 sun = direction(params_.sun_azimuth, params_.sun_elevation);
    shading_.set("from_clip", glm::mat4(glm::inverse(glm::dmat4(eye().to_clip))));
    shading_.set("eye", eye().eye);
    shading_.set("sun", glm::vec3(sun.x, sun.z, sun.y));
    shading_.set("spacing", SolidParams::width / params_.resolution);
    shading_.set("is_cut_out", take_.is_cut_out() ? 1 : 0);
    shading_.set("level", params_.level);
    shading_.set("exposure", std::exp2(params_.light.exposure));
    volume_->texture().bind_sampler(0);
    images_->colours.bind_sampler(1);
    images_->depths.bind_sampler(2);
    probe_.begin(shading_, light().size());
    fill_image(shading_, light());
  }

  Solid solid_;
  SolidParams params_;
  Backend* backend_ = nullptr;
  gl::Program triangles_{gl::embedded_stage("shaders/solid.vert"),
                         gl::embedded_stage("shaders/solid.frag")};
  gl::Program shading_{gl::embedded_stage("shaders/solid.comp")};
  Probe probe_;
  std::optional<SolidImages> images_;
  std::optional<SampledImage> volume_;
  std::shared_ptr<SharedBuffer> larger_;
  std::size_t bytes_ = 0;    // Of the vertices.
  bool is_written_ = false;  // Whether the volume's image holds the last step's results.
};

}  // namespace

ViewType solid_view() {
  return {"Drag to orbit, scroll to zoom", make_alone<SolidView>, OrbitView::navigate};
}

}  // namespace spindrift
