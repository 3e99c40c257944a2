#include "views/noise_view.h"

namespace spindrift {

void NoiseView::configure_noise(Backend& backend, const Settings& settings, Extent size) {
  Outputs outputs = outputs_for(backend, std::array{size.volume() * sizeof(float)});
  noise_.configure(backend, settings);
  outputs_ = std::move(outputs);
  probe_.invalidate();
}

}  // namespace spindrift
