#include "ui/gauges.h"

#include <algorithm>

#include "ui/controls.h"
#include "ui/widgets.h"

namespace spindrift::ui {
namespace {

// Its scale always reaches zero, which has a line.
void plot(std::span<const float> values, ImVec2 low, ImVec2 high) {
  ImDrawList& paint = *ImGui::GetWindowDrawList();
  paint.AddRectFilled(low, high, colour::control, ImGui::GetStyle().FrameRounding);
  if (values.size() < 2) return;
  const float least = std::min(std::ranges::min(values), 0.0F);
  const float span = std::max(std::max(std::ranges::max(values), 0.0F) - least, 1e-9F);
  const auto point = [&](float along, float value) {
    return ImVec2(std::lerp(low.x + px(4), high.x - px(4), along),
                  std::lerp(high.y - px(3), low.y + px(3), (value - least) / span));
  };
  paint.AddLine(point(0, 0), point(1, 0), colour::hovered);
  for (float along = 0; const float value : values)
    paint.PathLineTo(point(along++ / static_cast<float>(values.size() - 1), value));
  paint.PathStroke(colour::accent, 0, px(1.2F));
}

}  // namespace

void Gauges::draw() const {
  for (const Gauge& gauge : shown_) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = free_width();
    ImGui::BeginGroup();
    ImGui::AlignTextToFramePadding();
    text(gauge.name, colour::label);
    right_text(gauge.history().empty() ? Label("") : Label("{:.4f}%", 100 * gauge.latest()),
               colour::text);
    ImGui::EndGroup();
    tooltip(gauge.help, "The plot reaches back to the last change that started it again.");
    plot(gauge.history(), {corner.x + px(116), corner.y},
         {corner.x + width - px(70), corner.y + ImGui::GetFrameHeight()});
  }
}

// It takes at most a twentieth of the time, and none of a recorded frame's.
void Gauges::after_frame() {
  Lab& lab = controls_.lab;
  Simulation& simulation = lab.scene().simulation();
  const Clock::time_point began = Clock::now();
  if (!simulation.gauges().empty() && controls_.view.panels && began >= due_) {
    try {
      lab.run([&] { simulation.measure(); });
    } catch (const Error&) {
      // If the device is lost, the next frame finds that out.
    }
    due_ = began + std::clamp<Clock::duration>(20 * (Clock::now() - began),
                                               std::chrono::milliseconds(200),
                                               std::chrono::seconds(5));
    controls_.loop.skip_gap();
  }
  shown_.assign(simulation.gauges().begin(), simulation.gauges().end());
}

}  // namespace spindrift::ui
