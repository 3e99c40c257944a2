// The solid scene: the surface where a volume of noise crosses a level.
#pragma once

#include "compute/primitives/primitives.h"
#include "simulations/looks.h"
#include "simulations/noise/noise_simulation.h"

namespace spindrift {

struct SolidParams {
  static constexpr std::string_view scene = "solid";
  // The volume's width, in the camera's units and an export's.
  static constexpr double width = 3;

  enum class ColourBy { height, radius };

  SolidParams();

  void describe(Binder& binder);
  [[nodiscard]] NoiseLayout layout() const;

  NoiseStack stack;
  std::uint32_t resolution = 256;
  double depth = 1;
  double level = 0;
  ColourBy colour_by = ColourBy::height;
  glm::dvec2 colour_range{-1, 1};
  Palette palette = palette_named("tide");
  ParticleLook light{.bloom = 0.1};
  double sun_azimuth = 110, sun_elevation = 40;
  OrbitCamera camera{.distance = 7.5};
};

// Marching cubes, in two steps, since the number of vertices sets how much room they need.
class Mesher {
 public:
  static std::vector<KernelId> kernels();

  explicit Mesher(Backend& backend);

  // It waits for the device. Throws if there are too many for a buffer.
  std::uint32_t count(const SolidParams& params, const Buffer& samples);
  // The buffer needs room for one more.
  void emit(const SolidParams& params, const Buffer& samples, Buffer& vertices);

 private:
  Backend& backend_;
  std::unique_ptr<Primitives> primitives_;
  std::unique_ptr<Buffer> table_, palette_;
  Palette palette_held_;
  Scratch firsts_;
  std::uint32_t count_ = 0;
};

class Solid final : public NoiseSimulation {
 public:
  Solid() : NoiseSimulation(layout_of<SolidParams>) {}

  [[nodiscard]] Surface surface(const Settings& settings, SimTime ahead) const override;
  // After `configure`.
  [[nodiscard]] Mesher& mesher() { return memory().kept<Mesher>(); }
  [[nodiscard]] bool reuses() const { return effort_.reuses; }
};

}  // namespace spindrift
