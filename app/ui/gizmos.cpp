#include "ui/gizmos.h"

#include <algorithm>

#include "ui/controls.h"
#include "ui/widgets.h"

namespace spindrift::ui {
namespace {

// Between the scene's space and the window's. A place in the window has its depth as z.
class Projection {
 public:
  Projection(const Viewpoint& view, ImVec2 screen, float shift)
      : view_(view),
        middle_(screen.x * (0.5F + shift), screen.y / 2),
        focal_pixels_(OrbitCamera::focal_length * screen.y) {}

  [[nodiscard]] float pixels_a_unit(float depth) const { return focal_pixels_ / depth; }

  // Empty for what is behind the eye, or nearly so.
  [[nodiscard]] std::optional<glm::vec3> to_window(glm::vec3 position) const {
    const glm::vec3 from_eye = position - view_.eye;
    const float depth = glm::dot(from_eye, view_.forward);
    if (depth < 0.1F) return std::nullopt;
    const glm::vec2 across(glm::dot(from_eye, view_.right), -glm::dot(from_eye, view_.up));
    return glm::vec3(middle_ + pixels_a_unit(depth) * across, depth);
  }

  [[nodiscard]] glm::vec3 to_scene(glm::vec3 place) const {
    const glm::vec2 across = (glm::vec2(place) - middle_) / focal_pixels_;
    return view_.eye + place.z * (view_.forward + across.x * view_.right - across.y * view_.up);
  }

 private:
  Viewpoint view_;
  glm::vec2 middle_;
  float focal_pixels_;
};

void draw_ring(const std::string& label, ImVec2 centre, float radius, bool lit) {
  ImDrawList& paint = *ImGui::GetBackgroundDrawList();
  paint.AddCircle(centre, radius, IM_COL32(0, 0, 0, 110), 48, px(3.5F));
  paint.AddCircle(centre, radius, lit ? colour::accent : colour::label, 48, px(1.5F));
  if (!lit) return;
  paint_tag(paint, label.c_str(), {centre.x, centre.y - radius - px(7)}, {0.5, 1}, colour::text);
}

void move_gizmo(const Gizmo& gizmo, glm::dvec3 to, Controls& controls) {
  const glm::dvec3 tidy = glm::round(to * 1000.0) / 1000.0;
  Settings settings = controls.keyframes.shown();
  settings.set(gizmo.parameter, {tidy.x, tidy.y, tidy.z});
  controls.keyframes.request(std::move(settings));
}

}  // namespace

bool Gizmos::update(Controls& controls, float picture_shift) {
  const ImGuiIO& io = ImGui::GetIO();
  if (!io.MouseDown[ImGuiMouseButton_Left]) held_ = nullptr;
  const Schema& schema = controls.settings().schema();
  const std::optional<Viewpoint>& viewpoint = controls.lab.status().viewpoint;
  if (!viewpoint || &schema != &controls.lab.running().settings.schema()) return false;
  if (seen_ != controls.settings() || seen_->is_keyed()) {
    seen_ = controls.settings();
    gizmos_ = controls.keyframes.shown().inspect().gizmos;
  }

  const Projection projection(*viewpoint, io.DisplaySize, picture_shift);
  const glm::vec3 mouse(io.MousePos.x, io.MousePos.y, 0);
  const bool moved = io.MouseDelta.x != 0 || io.MouseDelta.y != 0;
  if (moved) moved_at_ = ImGui::GetTime();
  const bool shown = controls.view.panels && ImGui::GetTime() - moved_at_ < 2;
  bool taken = held_ != nullptr || io.MouseDownDuration[ImGuiMouseButton_Left] > 0;
  for (const Gizmo& gizmo : gizmos_) {
    const std::optional<glm::vec3> place = projection.to_window(gizmo.position);
    if (!place) continue;
    const float reach =
        std::max(px(12), projection.pixels_a_unit(place->z) * static_cast<float>(gizmo.radius));
    const bool hovered = !taken && glm::length(glm::vec2(*place - mouse)) < reach;
    taken |= hovered;
    if (hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
      held_ = &schema.parameters[gizmo.parameter];
      hold_ = *place - mouse;
    }
    const bool held = held_ == &schema.parameters[gizmo.parameter];
    const bool lit = hovered || held;
    if (shown || held)
      draw_ring(schema.section_of(gizmo.parameter)->title, {place->x, place->y},
                lit ? reach : px(7), lit);
    if (held && moved) move_gizmo(gizmo, projection.to_scene(mouse + hold_), controls);
  }

  return held_ != nullptr;
}

}  // namespace spindrift::ui
