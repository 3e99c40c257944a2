// A stack of noise layers over a grid that may fly across it: the field, terrain and clouds.
#pragma once

#include <optional>

#include "simulations/noise/layer_survey.h"
#include "simulations/noise/layered_noise.h"
#include "simulations/type.h"

namespace spindrift {

// What tells those scenes apart, besides their views.
struct NoiseLayout {
  Extent size;
  glm::dvec2 velocity{0};    // Of the camera, in samples a second.
  glm::dvec2 lead{0};        // From the camera to the grid's centre, in samples.
  double slice = 0;          // How far up a volume the slice that stands for it lies, from 0 to 1.
  bool is_anchored = false;  // Whether the grid stays at the stack's start, wherever it has flown.
  bool is_frozen = false;    // Whether the animation does.

  [[nodiscard]] std::uint32_t slice_index() const {
    return static_cast<std::uint32_t>(std::round(slice * (size.z - 1)));
  }
};

// The grid follows the camera by whole samples. Each keeps its value, so the ground never swims.
class NoiseSimulation : public Simulation {
 public:
  static constexpr std::array outputs{Output{"value", Output::Kind::grid}};
  static std::vector<KernelId> kernels(const Settings& settings);
  // For a resolution: the same picture in more or fewer samples.
  static Settings resized(Settings settings, std::string_view key, double value);

  using LayoutOf = NoiseLayout (*)(const Settings& settings);
  explicit NoiseSimulation(LayoutOf layout_of) : layout_of_(layout_of) {}

  void configure(Backend& backend, const Settings& settings) override;
  void step(SimTime time, const Target& target) override;
  [[nodiscard]] std::int64_t items() const override {
    return static_cast<std::int64_t>(frame_.region.size.volume());
  }
  [[nodiscard]] Settings starting_here(const Settings& whole) const override;
  void coast(const Settings& settings, SimTime time) override;
  [[nodiscard]] std::unique_ptr<Grid> grid(const Settings& settings, SimTime ahead) const override;

  // Where it stands.
  [[nodiscard]] const NoiseFrame& frame() const { return frame_; }
  // It waits for the device.
  [[nodiscard]] std::vector<LayerSurvey> survey() {
    return survey_layers(*memory_, frame_, Surveyed::all_layers);
  }
  // In samples, from where the grid started.
  [[nodiscard]] glm::dvec2 flown() const {
    return turned_ + glm::dvec2(east_.value(), south_.value());
  }

 protected:
  [[nodiscard]] ScratchPool& memory() { return *memory_; }
  [[nodiscard]] NoiseFrame frame_ahead(const Settings& settings, SimTime ahead) const;

 private:
  // How many times as many samples these put across the present picture; 1 if it is another.
  [[nodiscard]] double refinement(const NoiseStack& stack, std::uint32_t width) const;
  void follow(const NoiseStack& stack, const NoiseLayout& layout);
  void place_frame();

  LayoutOf layout_of_;
  std::optional<ScratchPool> memory_;  // Empty until it is configured.
  NoiseFrame frame_;
  glm::dvec2 lead_{0};
  glm::dvec2 turned_{0};  // How far the grid has swung round the camera.
  Drift drift_, east_, south_;
  SimTime elapsed_{};
  bool has_begun_ = false, is_frozen_ = false;
};

template <class Params>
NoiseLayout layout_of(const Settings& settings) {
  return settings.as<Params>().layout();
}

template <class Params>
std::unique_ptr<Simulation> make_noise() {
  return std::make_unique<NoiseSimulation>(layout_of<Params>);
}

}  // namespace spindrift
