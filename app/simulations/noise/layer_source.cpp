#include "simulations/noise/layer_source.h"

#include <glm/gtc/matrix_access.hpp>

#include "core/error.h"
#include "declared/layers/resample.h"
#include "declared/layers/shape.h"
#include "simulations/noise/compositor.h"
#include "simulations/noise/fractal_noise.h"
#include "simulations/noise/heightmap.h"
#include "simulations/noise/placing.h"
#include "simulations/seed.h"
#include "simulations/user/user_kernels.h"

namespace spindrift {
namespace {

// The files that a stack's layers name, on the device.
class LoadedImages {
 public:
  explicit LoadedImages(Backend& backend) : backend_(backend) {}

  Raster of(const Path& file, const NoiseStack& stack) {
    if (!images_.contains(file)) {
      std::erase_if(images_, [&](const auto& image) {
        return std::ranges::none_of(
            stack.layers, [&](const Layer& layer) { return layer.figure.file == image.first; });
      });
      const Heightmap heightmap = read_heightmap(file);
      // A sampler takes a buffer of four floats or fewer for one point's own.
      auto texels = backend_.allocate((heightmap.values.size() + 4) * sizeof(float));
      write_all(backend_, *texels, heightmap.values);
      images_[file] = {std::move(texels), heightmap.size};
    }
    const Image& image = images_.at(file);
    return {*image.texels, image.size};
  }

 private:
  struct Image {
    std::unique_ptr<Buffer> texels;
    glm::uvec2 size;
  };

  Backend& backend_;
  std::map<Path, Image> images_;
};

// The figure is `across` of its own units wide.
Pose pose_of(const NoiseFrame& frame, const Layer& layer, double across) {
  NoiseParams axes = layer.noise;
  axes.frequency = across / (layer.figure.size * frame.scene.width);
  Pose pose{.centre = frame.scene.centre + layer.figure.centre * frame.scene.width,
            .to_own = glm::dmat3(0),
            .space = frame.stack.space};
  for (int axis = 0; axis < std::clamp(frame.stack.space.dimensions, 2, 3); ++axis)
    pose.to_own[axis] = axes.cells_in(glm::dmat4(1)[axis]);
  return pose;
}

void require_tiling(const NoiseStack& stack, const Layer& layer) {
  if (!is_rotated(layer.noise, stack.space) || glm::i64vec2(stack.space.period) == glm::i64vec2(0))
    return;
  throw InputError("a rotated noise cannot tile; set {}.rotation or noise.period to 0",
                   NoiseStack::section_key(&layer - stack.layers.data()));
}

void fill_noise(ScratchPool& memory, const NoiseFrame& frame, const Layer& layer, int variation,
                const Domain& domain, Sampling results) {
  const NoiseSpace& space = frame.stack.space;
  require_tiling(frame.stack, layer);
  if (variation == 0)
    return FractalNoise(memory).fill(layer.noise, space, domain, frame.drift, results);
  NoiseParams other = layer.noise;
  other.seed = Seeds(other.seed, -variation).next();
  FractalNoise(memory).fill(other, space, domain, frame.drift, results);
}

}  // namespace

void prepare_sources(ScratchPool& memory, const NoiseStack& stack) {
  for (const Layer& layer : stack.layers) {
    if (!layer.present || layer.state == LayerState::muted) continue;
    if (stack.source_of(layer) == LayerSource::noise) require_tiling(stack, layer);
    if (stack.source_of(layer) == LayerSource::image && !layer.figure.file.empty())
      memory.kept<LoadedImages>().of(layer.figure.file, stack);
  }
}

void add_source_kernels(const NoiseStack& stack, const Layer& layer, std::vector<KernelId>& ids) {
  switch (stack.source_of(layer)) {
    case LayerSource::noise:
      return FractalNoise::add_kernels(layer.noise, stack.space,
                                       stack.referred_to(layer.warp_by) != nullptr, ids);
    case LayerSource::radial:
    case LayerSource::gradient: return ids.push_back(kernels::layers::shape({.gradient = false}));
    case LayerSource::image: return ids.push_back(kernels::layers::resample({.gradient = false}));
    case LayerSource::constant:
    case LayerSource::kernel: return;
  }
}

void fill_source(ScratchPool& memory, const NoiseFrame& frame, const Layer& layer, int variation,
                 const Domain& domain, Sampling results) {
  Backend& backend = memory.backend();
  const LayerSource source = frame.stack.source_of(layer);
  if (source == LayerSource::noise)
    return fill_noise(memory, frame, layer, variation, domain, results);
  if (source == LayerSource::kernel && frame.stack.kernel) {
    if (results.gradients != nullptr) throw InputError("a kernel's field has no gradients");
    return fill_user_field(memory, frame.stack.kernel, layer.noise, frame.seconds, domain,
                           *results.values);
  }
  if (source == LayerSource::image && !layer.figure.file.empty()) {
    const Raster image = memory.kept<LoadedImages>().of(layer.figure.file, frame.stack);
    Pose pose = pose_of(frame, layer, spacings_in(image.size.x));
    pose.own_centre = glm::dvec3(spacings_in(image.size.x), spacings_in(image.size.y), 0) / 2.0;
    return resample(backend, image, pose, domain, results);
  }
  if (source == LayerSource::radial || source == LayerSource::gradient) {
    Pose pose = pose_of(frame, layer, 2);
    if (source == LayerSource::gradient)
      pose.to_own = glm::row(pose.to_own, 0, glm::row(pose.to_own, layer.figure.axis));
    return fill_shape(backend, layer, pose, domain, results);
  }
  Compositor(backend, domain.region.size)
      .clear(results, source == LayerSource::constant ? layer.figure.value : 0);
}

}  // namespace spindrift
