#include "capi/still.h"

#include "simulations/registry.h"

namespace spindrift::capi {

Image Still::draw(Settings settings, glm::ivec2 size, SimTime time,
                  const std::shared_ptr<Simulation>& particles) {
  if (settings.schema().find("light.trails")) settings.set("light.trails", "0");
  const bool is_resized = !canvas_ || canvas_->size() != size;
  const std::optional<Settings> before = std::exchange(played_, std::nullopt);
  const bool goes_on =
      before && (particles || (before == settings && time >= passed_ && !is_resized));
  if (is_resized) canvas_.emplace(size);
  if (!goes_on) view_ = make_view(settings);

  if (particles) {
    view_->adopt(particles);
    // The camera has spun at its present rate all along.
    if (goes_on) view_->pass(-passed_);
    view_->load(backend_, settings, size);
    view_->pass(time);
    view_->play_for({});
  } else {
    if (!goes_on) view_->load(backend_, settings, size);
    interruption_.between_launches(backend_, [&] { play_until(time, settings); });
  }
  view_->draw(*canvas_);
  passed_ = time;
  played_ = std::move(settings);
  if (!reader_) reader_.emplace();
  return reader_->read(canvas_->picture(), PixelFormat::rgb8);
}

// To a shader each step is a frame: the first is at time 0, and its buffers are read by the next.
void Still::play_until(SimTime time, const Settings& settings) {
  if (type_of(settings).has(Output::Kind::picture) && view_->time() == SimTime() &&
      time > SimTime())
    view_->play_for({});
  if (settings.kernel() && !settings.kernel().file->buffers.empty()) {
    while (view_->time() + fixed_step < time) view_->play_for(fixed_step);
  }
  view_->play_for(time - view_->time());
}

}  // namespace spindrift::capi
