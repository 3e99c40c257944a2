#include "simulations/noise/clouds.h"

namespace spindrift {

CloudParams::CloudParams() {
  stack.space = {.dimensions = 4, .period = {resolution, resolution, 0, 0}, .speed = 2};
  stack.layers[0].noise = {.frequency = 0.014, .octaves = 5, .gain = 0.55};
  outdoors.altitude = 1.3;
  outdoors.pitch = -10;
}

void CloudParams::describe(Binder& binder) {
  static constexpr std::array<std::string_view, 2> views{"sky", "slice"};
  stack.describe(binder);
  binder.section("clouds", "Clouds");
  binder.number(
      {"resolution", "Resolution", "Samples along x and y. The volume is an eighth as high."},
      resolution, {32, 1536, Scale::logarithmic});
  binder.sets_the_size();
  binder.choice({"view", "View", "The lit clouds, or the noise in one level slice."}, view, views);
  binder.only_if(view == CloudPicture::sky);
  binder.number({"cover", "Cover", "How much of the sky is cloud."}, cover, {0, 1.5});
  binder.number({"density", "Density", "How quickly cloud stops light."}, density,
                {1, 200, Scale::logarithmic});
  binder.only_if(view == CloudPicture::slice);
  binder.number({"slice", "Slice", "How far up the volume the slice lies."}, slice, {0, 1});
  look.describe(binder);
  outdoors.describe(binder);
}

extern SimulationType clouds_type() {
  static constexpr auto sizes = std::to_array<SizeKey>(
      {{"clouds.resolution", 192, 3, 3.5, NoiseSimulation::resized}, {"camera.detail", 0.22, 3}});
  return {.schema = schema_of<CloudParams>(),
          .summary = "A volume of animated noise as a layer of cloud",
          .showcase = "sunset",
          .item_name = "voxels",
          .view = ViewKind::clouds,
          .outputs = NoiseSimulation::outputs,
          .make = make_noise<CloudParams>,
          .kernels = NoiseSimulation::kernels,
          .sizes = sizes};
}

}  // namespace spindrift
