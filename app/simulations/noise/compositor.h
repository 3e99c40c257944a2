// Shapes, masks and blends layers' values: the host's half of kernels/layers.
#pragma once

#include "simulations/noise/domain.h"
#include "simulations/noise/layer.h"

namespace spindrift {

// What is done to a result last of all.
struct Rescale {
  double scale = 1, shift = 0;

  // It takes one pair of values to another.
  static Rescale through(glm::dvec2 from, glm::dvec2 to);
  bool operator==(const Rescale&) const = default;
};

// Each call takes gradients along if its target has them.
class Compositor {
 public:
  Compositor(Backend& backend, Extent size) : backend_(backend), size_(size) {}

  static std::vector<KernelId> kernels();

  void clear(Sampling target, double value = 0) const;
  // It launches nothing if that would change nothing.
  void shape(const Layer& layer, Sampling target, Rescale last = {}) const;
  // `own` is shaped on the way. `mask` may be empty.
  void blend(const Layer& layer, Blend how, double strength, Sampling own, Sampling mask,
             Sampling target, Rescale last) const;

  // A mask is open between `inner`, and shut outside `outer`. One that is linear never shuts again.
  struct Band {
    glm::dvec2 outer, inner;
    bool is_linear = false;
  };
  // By a measure, or by the length of it and a `second`.
  void mask(const Band& band, Sampling measure, Sampling second, bool narrows,
            Sampling target) const;

 private:
  Backend& backend_;
  Extent size_;
};

}  // namespace spindrift
