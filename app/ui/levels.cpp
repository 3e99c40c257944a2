#include "ui/levels.h"

#include <algorithm>

#include "simulations/noise/noise_simulation.h"
#include "ui/controls.h"

namespace spindrift::ui {

void Levels::watch(std::optional<glm::vec2> cursor) {
  watching_ = true;
  cursor_ = cursor;
}

void Levels::before_frame() {
  Probe* probe = controls_.lab.scene().probe();
  const bool watching = std::exchange(watching_, false);
  if (probe != nullptr && (watching || fitting_)) probe->watch(watching ? cursor_ : std::nullopt);
}

void Levels::after_frame() {
  if (!NoiseStack::is_in(controls_.lab.running().settings.schema())) {
    fitting_ = false;
    return;
  }
  if (fitting_) fit_once_measured();
  survey_layers();
}

// The range arrives a few frames after the grid that it is of.
void Levels::fit_once_measured() {
  Lab& lab = controls_.lab;
  const Settings& settings = lab.wanted().settings;
  const Probe& probe = *lab.scene().probe();
  if (lab.running().settings != settings || !probe.is_current()) return;
  auto stack = settings.as<NoiseStack>();
  stack.fit_levels(*probe.readings().range);
  lab.request(settings.with(stack));
  fitting_ = false;
}

// It waits for the device, so a drag gets only a few a second.
void Levels::survey_layers() {
  Lab& lab = controls_.lab;
  if (seen_ == lab.running().settings ||
      Clock::now() - surveyed_at_ < std::chrono::milliseconds(200))
    return;
  seen_ = lab.running().settings;
  auto stack = seen_->as<NoiseStack>();
  if (surveyed_ == stack) return;
  surveyed_ = std::move(stack);
  try {
    std::vector<LayerSurvey> found;
    lab.run([&] { found = dynamic_cast<NoiseSimulation&>(lab.scene().simulation()).survey(); });
    surveys_ = std::move(found);
    paint_thumbnails();
  } catch (const Error&) {
    // If the device is lost, the next frame finds that out.
  }
  surveyed_at_ = Clock::now();
}

void Levels::paint_thumbnails() {
  constexpr int side = LayerSurvey::thumbnail_side;
  const PaletteTable palette = palette_table(palette_named("tide"));
  std::vector<std::uint32_t> pixels;
  for (const LayerSurvey& survey : surveys_) {
    for (const float value : survey.thumbnail)
      pixels.push_back(palette.at(std::lround(127.5 * (std::clamp(value, -1.0F, 1.0F) + 1))) |
                       0xFF000000);
  }
  if (!thumbnails_) thumbnails_.emplace(glm::ivec2(side, side * NoiseStack::most_layers), GL_RGBA8);
  thumbnails_->bind_sampler(0);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, side, thumbnails_->size().y, GL_RGBA, GL_UNSIGNED_BYTE,
                  pixels.data());
}

}  // namespace spindrift::ui
