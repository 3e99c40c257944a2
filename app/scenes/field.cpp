#include "scenes/field.h"

#include <optional>

#include "engine/noise_grid.h"

namespace spindrift {
namespace {

class FieldScene final : public Scene {
 public:
  void configure(Backend& backend, const Settings& settings, glm::ivec2 /*size*/) override {
    const auto params = settings.as<FieldSceneParams>();
    if (&backend != backend_ || params.resolution != params_.resolution) {
      const std::size_t bytes = sizeof(float) * params.resolution * params.resolution;
      samples_ = std::make_unique<SharedBuffer>(backend, bytes);
      shared_ = samples_.get();
      grid_.emplace(backend);
    }
    backend_ = &backend;
    params_ = params;
    drift_.set_rate(params.noise.speed);

    const PaletteTable colours = palette_table(params.palette);
    palette_.bind_sampler(0);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, colours.size(), 1, GL_RGBA, GL_UNSIGNED_BYTE,
                    colours.data());
  }

  [[nodiscard]] std::span<SharedBuffer* const> shared_buffers() const override {
    return {&shared_, 1};
  }

  void step(SimTime time) override {
    drift_.advance(time);
    const Region square{.size = {params_.resolution, params_.resolution}};
    grid_->fill(params_.noise, square, drift_.value(), samples_->for_kernels());
  }

  void draw(const Canvas& canvas) override {
    program_.set("resolution", static_cast<int>(params_.resolution));
    program_.set("contrast", params_.contrast);
    // Slopes are per sample; per cell, the relief stays the same while zooming.
    program_.set("relief", params_.relief / params_.noise.frequency);
    program_.set("contours", static_cast<double>(params_.contours));
    samples_->for_drawing().bind_storage(0);
    palette_.bind_sampler(0);
    fill_image(program_, canvas.picture());
  }

  [[nodiscard]] std::int64_t items() const override {
    return std::int64_t{params_.resolution} * params_.resolution;
  }

 private:
  gl::Program program_{gl::embedded_stage("shaders/field.comp")};
  gl::Texture palette_{{std::tuple_size_v<PaletteTable>, 1}, GL_RGBA8};
  FieldSceneParams params_;
  Drift drift_;
  Backend* backend_ = nullptr;
  std::optional<NoiseGrid> grid_;
  std::unique_ptr<SharedBuffer> samples_;
  SharedBuffer* shared_ = nullptr;
};

std::vector<KernelId> kernels(const Settings& settings) {
  return NoiseGrid::kernels(settings.as<FieldSceneParams>().noise);
}

// Panning and zooming edit the noise itself, so detail never runs out and a saved scene holds
// exactly what was on screen.
Settings navigate(const Settings& settings, const Gesture& gesture) {
  auto params = settings.as<FieldSceneParams>();
  const double samples_a_height = params.resolution / std::max(gesture.aspect, 1.0);
  const glm::dvec2 under_cursor = gesture.cursor * samples_a_height + (params.resolution - 1) / 2.0;

  const double before = params.noise.frequency;
  params.noise.frequency /= gesture.zoom();
  params = Settings::from(params).as<FieldSceneParams>();  // Stops at the frequency's limits.
  const glm::dvec2 moved = under_cursor * (before - params.noise.frequency) -
                           gesture.drag * samples_a_height * params.noise.frequency;
  params.noise.offset += glm::dvec3(moved, 0);
  return Settings::from(params);
}

Settings lighten(const Settings& settings) {
  auto params = settings.as<FieldSceneParams>();
  const std::uint32_t resolution = std::min(params.resolution, 1024U);
  params.noise.frequency *= static_cast<double>(params.resolution) / resolution;
  params.resolution = resolution;
  return Settings::from(params);
}

}  // namespace

void FieldSceneParams::describe(Binder& binder) {
  noise.describe(binder);
  binder.section("field", "Picture");
  binder.number({"resolution", "Resolution", "Samples along each side of the square grid."},
                resolution, {16, 16384, Scale::logarithmic});
  binder.choice({"palette", "Palette", "The colours from low values to high."}, palette,
                palette_names());
  binder.number({"contrast", "Contrast", "At 1 the palette spans -1 to 1; at 2, half of that."},
                contrast, {0.25, 16, Scale::logarithmic});
  binder.number({"relief", "Relief", "Lights the field as if its values were heights."}, relief,
                {0, 1});
  binder.number({"contours", "Contours", "How many contour lines lie between -1 and 1."}, contours,
                {0, 100});
}

SceneType field_scene() {
  return {schema_of<FieldSceneParams>(),
          "A slice of animated fractal noise",
          "atlas",
          "samples",
          "Drag to pan, scroll to zoom",
          []() -> std::unique_ptr<Scene> { return std::make_unique<FieldScene>(); },
          kernels,
          navigate,
          lighten};
}

}  // namespace spindrift
