#include "ui/grips.h"

#include <algorithm>

#include "scenes/particle_scene.h"
#include "ui/controls.h"
#include "ui/widgets.h"

namespace spindrift::ui {
namespace {

void draw_ring(const Grip& grip, glm::vec2 centre, float radius, bool lit) {
  ImDrawList& paint = *ImGui::GetBackgroundDrawList();
  paint.AddCircle({centre.x, centre.y}, radius, IM_COL32(0, 0, 0, 110), 48, px(3.5F));
  paint.AddCircle({centre.x, centre.y}, radius, lit ? colour::accent : colour::label, 48, px(1.5F));
  if (!lit) return;
  const ImVec2 size = ImGui::CalcTextSize(grip.label.c_str());
  const ImVec2 at(centre.x - size.x / 2, centre.y - radius - size.y - px(10));
  paint.AddRectFilled({at.x - px(7), at.y - px(3)}, {at.x + size.x + px(7), at.y + size.y + px(3)},
                      colour::panel, px(6));
  paint.AddText(at, colour::text, grip.label.c_str());
}

}  // namespace

bool Grips::update(Controls& controls) {
  const ImGuiIO& io = ImGui::GetIO();
  if (!io.MouseDown[ImGuiMouseButton_Left]) held_.clear();
  const ParticleScene* scene = controls.particle_scene();
  if (scene == nullptr ||
      &controls.settings().schema() != &controls.lab.running().settings.schema())
    return false;

  const Viewpoint view = scene->viewpoint();
  const glm::vec2 middle = glm::vec2(io.DisplaySize.x, io.DisplaySize.y) / 2.0F;
  const glm::vec2 mouse(io.MousePos.x, io.MousePos.y);
  const float focal_pixels = OrbitCamera::focal_length * io.DisplaySize.y;
  const bool moved = io.MouseDelta.x != 0 || io.MouseDelta.y != 0;
  if (moved) moved_at_ = ImGui::GetTime();
  const bool shown = controls.view.panels && ImGui::GetTime() - moved_at_ < 2;
  bool taken = !held_.empty() || io.MouseDownDuration[ImGuiMouseButton_Left] > 0;
  for (const Grip& grip : scene->grips()) {
    const glm::vec3 from_eye = glm::vec3(grip.position) - view.eye;
    const float depth = glm::dot(from_eye, view.forward);
    if (depth < 0.1F) continue;
    const float scale = focal_pixels / depth;
    const glm::vec2 centre =
        middle + scale * glm::vec2(glm::dot(from_eye, view.right), -glm::dot(from_eye, view.up));
    const float reach = std::max(px(12), scale * static_cast<float>(grip.radius));
    const bool hovered = !taken && glm::distance(mouse, centre) < reach;
    taken |= hovered;
    if (hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
      held_ = grip.key;
      hold_ = {centre - mouse, depth};
    }
    const bool lit = hovered || held_ == grip.key;
    if (shown || held_ == grip.key) draw_ring(grip, centre, lit ? reach : px(7), lit);
  }

  if (held_.empty()) return false;
  if (moved) {
    const glm::vec2 across = (mouse + glm::vec2(hold_) - middle) / focal_pixels;
    const glm::dvec3 to =
        view.eye + hold_.z * (view.forward + across.x * view.right - across.y * view.up);
    const glm::dvec3 tidy = glm::round(to * 1000.0) / 1000.0;
    Settings settings = controls.settings();
    const std::vector<Parameter>& parameters = settings.schema().parameters;
    const auto parameter = std::ranges::find(parameters, held_, &Parameter::key);
    if (parameter != parameters.end())
      settings.set(parameter - parameters.begin(), {tidy.x, tidy.y, tidy.z});
    controls.lab.request(std::move(settings));
  }
  return true;
}

}  // namespace spindrift::ui
