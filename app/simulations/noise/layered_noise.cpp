#include "simulations/noise/layered_noise.h"

#include <algorithm>
#include <bitset>

#include "core/error.h"
#include "simulations/noise/compositor.h"
#include "simulations/noise/layer_source.h"
#include "simulations/user/user_kernels.h"

namespace spindrift {
namespace {

using Layers = std::span<const Layer* const>;
using Where = Masking::Where;

// The layers that are blended, from the bottom up. A mask with nothing above it is shown as it is
// only when it is all there is.
class ActiveLayers {
 public:
  explicit ActiveLayers(const NoiseStack& stack) {
    const auto is_solo = [](const Layer& layer) {
      return layer.present && layer.state == LayerState::solo;
    };
    const bool any_solo = std::ranges::any_of(stack.layers, is_solo);
    for (const Layer& layer : stack.layers) {
      if (any_solo ? is_solo(layer)
                   : layer.present && layer.state == LayerState::on && layer.blend != Blend::none)
        layers_.at(count_++) = &layer;
    }
    while (count_ > 1 && layers_.at(count_ - 1)->blend == Blend::mask) --count_;
  }

  [[nodiscard]] Layers list() const { return {layers_.data(), count_}; }

 private:
  std::array<const Layer*, NoiseStack::most_layers> layers_;
  std::size_t count_ = 0;
};

// The bottom layer has nothing below it to measure.
std::uint32_t apron_of(const Layer* layer, Layers layers) {
  return layer != layers.front() && layer->blend < Blend::mask ? layer->masking.apron() : 0;
}

Rescale levels_of(const NoiseStack& stack) { return Rescale::through(stack.levels, {-1, 1}); }

// The stack over one domain. Slopes at scattered points need those below at other points too, which
// is an evaluation of the next `depth`.
class Evaluation {
 public:
  Evaluation(ScratchPool& memory, const NoiseFrame& frame, const Domain& domain, bool sloped,
             int depth = 0)
      : memory_(memory),
        frame_(frame),
        domain_(domain),
        size_(domain.region.size),
        compositor_(memory.backend(), size_),
        sloped_(sloped),
        depth_(depth) {}

  void compose(Layers layers, Sampling results, Rescale last) {
    if (layers.empty()) return compositor_.clear(results);
    Sampling mask;
    bool is_first = true;
    for (std::size_t i = 0; const Layer* layer : layers) {
      const Layers below = layers.first(i++);
      if (layer->blend == Blend::mask && (layers.size() > 1 || depth_ > 0)) {
        if (std::exchange(is_first, false)) compositor_.clear(results);
        mask = scratch("mask");
        make_shaped(*layer, 0, mask);
        continue;
      }
      const Rescale rescale = i == layers.size() ? last : Rescale();
      mask = narrowed(mask, *layer, below, results);
      // The bottom layer is made where it will stay, so a plain noise is one pass.
      if (is_first && mask.values == nullptr) {
        make_shaped(*layer, 0, results, rescale);
      } else {
        if (is_first) compositor_.clear(results);
        const bool is_plain = is_first || layer->blend == Blend::none;
        make(*layer, 0, scratch("layer"));
        compositor_.blend(*layer, is_plain ? Blend::add : layer->blend,
                          is_first ? 1 : layer->strength, scratch("layer"), mask, results, rescale);
      }
      is_first = false;
      mask = {};
    }
  }

  void make_shaped(const Layer& layer, int variation, Sampling results, Rescale last = {}) {
    make(layer, variation, results);
    compositor_.shape(layer, results, last);
  }

 private:
  Sampling scratch(std::string_view name, int index = 0) {
    constexpr int most_a_depth = 3 * NoiseStack::most_layers;
    return scratch_for(memory_, name, depth_ * most_a_depth + index, domain_.count(), sloped_);
  }

  void make(const Layer& layer, int variation, Sampling results) {
    const Layer* pusher = frame_.stack.referred_to(layer.warp_by);
    if (pusher == nullptr) return fill_source(memory_, frame_, layer, variation, domain_, results);

    // The pushes are kept, or a chain of warps would take exponential time.
    const int index = static_cast<int>(&layer - frame_.stack.layers.data());
    const int axes = layer.push.z != 0 && frame_.stack.space.dimensions > 2 ? 3 : 2;
    std::array<Sampling, 3> pushes{};
    Domain pushed = domain_;
    for (int axis = 0; axis < axes; ++axis) {
      const Sampling push = pushes.at(axis) = scratch("push", 3 * index + axis);
      pushed.moves.at(axis) = push.values;
      if (is_pushed_[index]) continue;
      make_shaped(*pusher, axis, push, {layer.push[axis] * frame_.scene.width});
      if (Buffer* moved = domain_.moves.at(axis))
        add_box(memory_.backend(), {{moved}, size_}, {{push.values}, size_}, size_);
    }
    is_pushed_.set(index);
    fill_source(memory_, frame_, layer, variation, pushed, results);
    if (sloped_)
      unwarp(memory_.backend(), std::span(pushes).first(axes), size_.x, *results.gradients);
  }

  // `mask` may be empty, and so may the result. `ground` holds the layers below.
  Sampling narrowed(Sampling mask, const Layer& layer, Layers below, Sampling ground) {
    const Masking& masking = layer.masking;
    const auto narrow = [&](const Compositor::Band& band, Sampling first, Sampling second = {}) {
      compositor_.mask(band, first, second, mask.values != nullptr, scratch("mask"));
      mask = scratch("mask");
    };
    if (layer.blend >= Blend::mask) return mask;
    if (const Layer* other = frame_.stack.referred_to(masking.layer)) {
      const double open = masking.inverted ? -1 : 1;
      make_shaped(*other, 0, scratch("measure"));
      narrow({{-open, 0}, {open, 0}, true}, scratch("measure"));
    }
    if (masking.where == Where::anywhere || below.empty()) return mask;

    const Rescale levels = levels_of(frame_.stack);
    const int r = static_cast<int>(masking.apron());
    const double rise = levels.scale * frame_.stack.height / std::max(r, 1);
    if (masking.where == Where::height) {
      copy_box(memory_.backend(), {ground, size_}, {scratch("measure"), size_}, size_,
               levels.scale);
      narrow(band_of(masking.heights - levels.shift, masking.softness / 2), scratch("measure"));
    } else if (masking.where == Where::slope) {
      sum_around(below, ground, {{{r, 0}, rise / 2}, {{-r, 0}, -rise / 2}}, scratch("measure"));
      sum_around(below, ground, {{{0, r}, rise / 2}, {{0, -r}, -rise / 2}}, scratch("measure", 1));
      narrow(band_of_angles(masking.slopes, 30 * masking.softness), scratch("measure"),
             scratch("measure", 1));
    } else {
      sum_around(below, ground,
                 {{{0, 0}, rise},
                  {{r, 0}, -rise / 4},
                  {{-r, 0}, -rise / 4},
                  {{0, r}, -rise / 4},
                  {{0, -r}, -rise / 4}},
                 scratch("measure"));
      narrow(band_of_angles(masking.curvatures, 10 * masking.softness), scratch("measure"));
    }
    return mask;
  }

  static Compositor::Band band_of(glm::dvec2 range, double margin) {
    const glm::dvec2 inner(std::min(range.x, range.y), std::max(range.x, range.y));
    return {inner + glm::dvec2(-margin, margin), inner};
  }

  static Compositor::Band band_of_angles(glm::dvec2 degrees, double margin) {
    const auto tangents = [](glm::dvec2 angles, double most) {
      return glm::tan(glm::radians(glm::clamp(angles, -most, most)));
    };
    const Compositor::Band band = band_of(degrees, margin);
    return {tangents(band.outer, 89.9999), tangents(band.inner, 89.999)};
  }

  struct Tap {
    glm::ivec2 offset;
    double weight;
  };

  // On a grid, the rim of the sum is wrong, and later cut off.
  void sum_around(Layers below, Sampling ground, std::initializer_list<Tap> taps, Sampling sum) {
    compositor_.clear(sum);
    for (const Tap& tap : taps) {
      if (domain_.is_scattered && tap.offset != glm::ivec2(0)) {
        Domain beside = domain_;
        beside.region.origin += glm::i64vec4(tap.offset, 0, 0);
        Evaluation(memory_, frame_, beside, sloped_, depth_ + 1)
            .compose(below, scratch("beside"), {});
        add_box(memory_.backend(), {scratch("beside"), size_}, {sum, size_}, size_, tap.weight);
        continue;
      }
      const glm::uvec2 lost = glm::abs(tap.offset);
      add_box(memory_.backend(), {ground, size_, glm::max(tap.offset, 0)},
              {sum, size_, glm::max(-tap.offset, 0)}, {size_.x - lost.x, size_.y - lost.y, size_.z},
              tap.weight);
    }
  }

  ScratchPool& memory_;
  const NoiseFrame& frame_;
  const Domain& domain_;
  Extent size_;
  Compositor compositor_;
  bool sloped_;
  int depth_;
  std::bitset<NoiseStack::most_layers> is_pushed_;
};

}  // namespace

std::vector<KernelId> LayeredNoise::kernels(const NoiseStack& stack) {
  // Composing is always compiled, so that no slider has to wait for it.
  std::vector<KernelId> ids = Compositor::kernels();
  if (stack.kernel) ids.push_back(user_kernel_id(stack.kernel, Role::field));
  for (const Layer& layer : stack.layers) {
    if (layer.present) add_source_kernels(stack, layer, ids);
  }
  return ids;
}

void LayeredNoise::fill(const NoiseFrame& frame, const Region& region, Buffer& samples) {
  const ActiveLayers active(frame.stack);
  std::uint32_t apron = 0;
  for (const Layer* layer : active.list()) apron += apron_of(layer, active.list());
  const Domain domain(region.with_apron(apron));
  const Sampling results =
      apron > 0 ? scratch_for(memory_, "with apron", 0, domain.count(), false) : Sampling{&samples};
  Evaluation(memory_, frame, domain, false).compose(active.list(), results, levels_of(frame.stack));
  if (apron == 0) return;
  copy_box(memory_.backend(), {results, domain.region.size, glm::uvec2(apron)},
           {{&samples}, region.size}, region.size);
}

void LayeredNoise::sample(const NoiseFrame& frame, const Points& points, Sampling results) {
  if (frame.stack.kernel && results.gradients != nullptr)
    throw InputError("a kernel's field has no gradients");
  const ActiveLayers active(frame.stack);
  const auto looks_around = [&](const Layer* layer) { return apron_of(layer, active.list()) > 0; };
  if (std::ranges::count_if(active.list(), looks_around) > most_slope_masks_at_points) {
    throw InputError("at scattered points, at most {} layers may be masked by slope or curvature",
                     most_slope_masks_at_points);
  }
  if (points.count == 0) return;
  const Domain domain(points);
  Evaluation(memory_, frame, domain, results.gradients != nullptr)
      .compose(active.list(), results, levels_of(frame.stack));
}

void LayeredNoise::fill_layer(const NoiseFrame& frame, const Layer& layer, const Region& region,
                              Buffer& samples) {
  const Domain domain(region);
  Evaluation(memory_, frame, domain, false).make_shaped(layer, 0, {&samples});
}

}  // namespace spindrift
