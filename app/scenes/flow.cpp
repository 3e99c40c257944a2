#include "scenes/flow.h"

#include <optional>

#include "engine/flow.h"
#include "render/film.h"
#include "scenes/catalog.h"

namespace spindrift {
namespace {

// The sizes of the buffers that a step writes.
std::vector<std::size_t> output_sizes(const FlowParams& flow, glm::ivec2 size) {
  if (flow.drawing == Drawing::splats) return {Flow::light_bytes * size.x * size.y};
  std::vector<std::size_t> sizes;
  for (const std::uint32_t count : Particles::slab_counts(flow.count)) {
    sizes.push_back(Flow::vertex_bytes * count);
  }
  return sizes;
}

class FlowScene final : public Scene {
 public:
  void configure(Backend& backend, const Settings& settings, glm::ivec2 size) override {
    const auto params = settings.as<FlowSceneParams>();
    flow_.require_room(backend, params.flow);

    // All that can fail comes first. A buffer that keeps its size stays registered.
    const bool same_backend = &backend == flow_.particles().backend();
    std::vector<std::shared_ptr<SharedBuffer>> outputs;
    for (const std::size_t bytes : output_sizes(params.flow, size)) {
      const std::size_t i = outputs.size();
      const bool keep = same_backend && i < outputs_.size() && outputs_[i]->bytes() == bytes;
      outputs.push_back(keep ? outputs_[i] : std::make_shared<SharedBuffer>(backend, bytes));
    }
    std::optional<FilmImages> images;
    if (!images_ || images_->light.size() != size) images.emplace(size);
    flow_.configure(backend, params.flow);

    if (images) images_ = std::move(images);
    if (!points_target_) points_target_.emplace();
    outputs_ = std::move(outputs);
    shared_.clear();
    written_.clear();
    for (const auto& output : outputs_) {
      shared_.push_back(output.get());
      written_.push_back(&output->for_kernels());
    }
    params_ = params;
    spun_.set_rate(params.camera.spin);
  }

  [[nodiscard]] std::span<SharedBuffer* const> shared_buffers() const override { return shared_; }

  void step(SimTime time) override {
    spun_.advance(time);
    flow_.step(time, lens(), written_);
  }

  void draw(const Canvas& canvas) override {
    if (params_.flow.drawing == Drawing::splats) {
      outputs_.front()->for_drawing().bind_storage(0);
      fill_image(resolve_, images_->light);
    } else {
      draw_points();
    }
    film_.develop(*images_, params_.bloom, canvas);
  }

  [[nodiscard]] std::int64_t items() const override { return params_.flow.count; }

 private:
  struct PointsTarget {
    gl::Framebuffer framebuffer;
    gl::VertexArray layout;
  };

  // All the particles together are as bright as a white square of side 1, so that the exposure
  // holds whatever their count, the picture's size and the camera's distance.
  [[nodiscard]] Lens lens() const {
    const glm::dvec2 size = images_->light.size();
    const double focal_pixels = OrbitCamera::focal_length * size.y;
    const double brightness = std::exp2(params_.exposure + 3) * focal_pixels * focal_pixels /
                              static_cast<double>(params_.flow.count);
    return {params_.camera.to_clip(size.x / size.y, spun_.value(), Lens::nearest), size,
            static_cast<float>(brightness)};
  }

  void draw_points() const {
    const Lens view = lens();
    images_->light.attach(points_target_->framebuffer, GL_DRAW_FRAMEBUFFER);
    glViewport(0, 0, view.size.x, view.size.y);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    points_.use();
    points_.set("to_clip", view.to_clip);
    points_.set("brightness", view.brightness);

    glBindVertexArray(points_target_->layout.name());
    glVertexAttribFormat(0, 3, GL_FLOAT, GL_FALSE, 0);
    glVertexAttribFormat(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(glm::vec3));
    for (const GLuint attribute : {0, 1}) {
      glVertexAttribBinding(attribute, 0);
      glEnableVertexAttribArray(attribute);
    }
    for (const auto& vertices : outputs_) {
      glBindVertexBuffer(0, vertices->for_drawing().name(), 0, Flow::vertex_bytes);
      glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(vertices->bytes() / Flow::vertex_bytes));
    }
    glBindVertexBuffer(0, 0, 0, 0);  // Or the array would keep a deleted buffer's memory alive.
    glDisable(GL_BLEND);
  }

  gl::Program resolve_{gl::embedded_stage("shaders/resolve_light.comp")};
  gl::Program points_{gl::embedded_stage("shaders/points.vert"),
                      gl::embedded_stage("shaders/points.frag")};
  Film film_;

  FlowSceneParams params_;
  Flow flow_;
  Drift spun_;
  std::optional<FilmImages> images_;
  std::optional<PointsTarget> points_target_;
  std::vector<std::shared_ptr<SharedBuffer>> outputs_;
  std::vector<SharedBuffer*> shared_;
  std::vector<Buffer*> written_;
};

std::vector<KernelId> kernels(const Settings& settings) {
  return Flow::kernels(settings.as<FlowSceneParams>().flow);
}

Settings navigate(const Settings& settings, const Gesture& gesture) {
  auto params = settings.as<FlowSceneParams>();
  params.camera.move(gesture);
  return Settings::from(params);
}

Settings lighten(const Settings& settings) {
  auto params = settings.as<FlowSceneParams>();
  params.flow.count = std::min<std::int64_t>(params.flow.count, 1 << 19);
  return Settings::from(params);
}

}  // namespace

void FlowSceneParams::describe(Binder& binder) {
  flow.describe(binder);
  binder.section("light", "Light");
  binder.number({"exposure", "Exposure", "Stops of brightness. It holds as the count changes."},
                exposure, {-6, 6});
  binder.number({"bloom", "Bloom", "How much bright parts glow."}, bloom, {0, 2});
  camera.describe(binder);
}

SceneType flow_scene() {
  return {.schema = schema_of<FlowSceneParams>(),
          .summary = "Particles carried by divergence-free noise",
          .showcase = opening_preset,
          .item_name = "particles",
          .mouse_help = "Drag to orbit, scroll to move closer",
          .make = make_scene<FlowScene>,
          .kernels = kernels,
          .navigate = navigate,
          .lighten = lighten};
}

}  // namespace spindrift
