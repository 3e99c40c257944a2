#include "ui/levels_view.h"

#include "ui/commands.h"
#include "ui/widgets.h"

namespace spindrift::ui {
namespace {

// As a share of the picture, from its bottom left.
std::optional<glm::vec2> cursor_over_picture() {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.WantCaptureMouse || !ImGui::IsMousePosValid()) return std::nullopt;
  return glm::vec2((io.MousePos.x + 0.5F) / io.DisplaySize.x,
                   1 - (io.MousePos.y + 0.5F) / io.DisplaySize.y);
}

void draw_histogram(const Readings& readings) {
  const BarChart chart(px(52));
  tooltip("How the values are spread, from -1 at the left to 1 at the right.",
          "Below are the lowest, the one under the cursor, and the highest.");
  chart.draw_bars(std::span<const float>(readings.histogram));
  const auto caption = [&](float value, float place, ImU32 tint) {
    chart.caption(Label("{:.3f}", value), place, tint);
  };
  if (const auto range = readings.range) {
    caption(range->x, 0, range->x < -1 ? colour::caution : colour::label);
    caption(range->y, 1, range->y > 1 ? colour::caution : colour::label);
  }
  if (const auto value = readings.under_cursor) {
    chart.mark(*value / 2 + 0.5F, colour::accent);
    caption(*value, 0.5F, colour::accent);
  }
}

}  // namespace

void draw_levels(Controls& controls) {
  const std::optional<Readings>& readings = controls.lab.status().readings;
  if (!readings) return;
  controls.levels.watch(cursor_over_picture());
  draw_histogram(*readings);
  const float width = share_of(free_width(), 2);
  bind_to_item(CommandId::fit_levels, toggle_button("Fit Levels", false, width), controls);
  join_buttons();
  bind_to_item(CommandId::export_scene, toggle_button("Export…", false, width), controls);
}

}  // namespace spindrift::ui
