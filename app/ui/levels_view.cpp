#include "ui/levels_view.h"

#include <algorithm>

#include "scenes/noise_scene.h"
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
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(52)});
  tooltip("How the values are spread, from -1 at the left to 1 at the right.",
          "Below are the lowest, the one under the cursor, and the highest.");
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  ImDrawList& paint = *ImGui::GetWindowDrawList();
  paint.AddRectFilled(low, high, colour::control, ImGui::GetStyle().FrameRounding);

  const float top = low.y + px(4);
  const float base = high.y - px(18);
  const auto x_at = [&](float share) {
    return std::round(std::lerp(low.x + px(6), high.x - px(6), std::clamp(share, 0.0F, 1.0F)));
  };
  for (std::size_t i = 0; i < Readings::bins; ++i) {
    const float height = std::ceil(readings.histogram.at(i) * (base - top));
    paint.AddRectFilled({x_at(static_cast<float>(i) / Readings::bins), base - height},
                        {x_at(static_cast<float>(i + 1) / Readings::bins) - 1, base},
                        colour::selected_hovered);
  }

  const auto caption = [&](float value, float share, ImU32 tint) {
    const Label label("{:.3f}", value);
    const float x = x_at(share) - ImGui::CalcTextSize(label.c_str()).x * share;
    paint.AddText({std::round(x), base + px(1)}, tint, label.c_str());
  };
  if (const auto range = readings.range) {
    caption(range->x, 0, range->x < -1 ? colour::caution : colour::label);
    caption(range->y, 1, range->y > 1 ? colour::caution : colour::label);
  }
  if (const auto value = readings.under_cursor) {
    const float x = x_at(*value / 2 + 0.5F);
    paint.AddRectFilled({x - px(1), top}, {x + px(1), base}, colour::accent);
    caption(*value, 0.5F, colour::accent);
  }
}

}  // namespace

void draw_levels(Controls& controls) {
  NoiseScene* scene = controls.noise_scene();
  if (scene == nullptr) return;
  scene->probe().watch(cursor_over_picture());
  draw_histogram(scene->probe().readings());

  const float width = share_of(ImGui::GetContentRegionAvail().x, 2);
  bind_to_item(CommandId::fit_levels, toggle_button("Fit Levels", false, width), controls);
  join();
  bind_to_item(CommandId::export_scene, toggle_button("Export…", false, width), controls);
}

}  // namespace spindrift::ui
