#include "ui/overlays.h"

#include <utility>

#include "ui/commands.h"
#include "ui/timing_strip.h"
#include "ui/widgets.h"

namespace spindrift::ui {

void draw_notices(Notices& notices, float right_edge) {
  if (notices.current().empty()) return;
  begin_fixed_window("notices", {right_edge - panel_margin(), panel_margin()}, {0, 0}, {1, 0},
                     ImGuiWindowFlags_NoInputs);
  for (const Notices::Notice& notice : notices.current()) {
    constexpr std::array tints{colour::text, colour::caution, colour::alert};
    wrapped_text(notice.text, tints.at(std::to_underlying(notice.tone)), px(460));
  }
  ImGui::End();
}

void draw_shortcuts(Controls& controls, const Fonts& fonts) {
  // The list keeps itself in front, which would shut a dialog or a menu in every frame.
  if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) controls.view.shortcuts = false;
  if (!controls.view.shortcuts) return;
  const ImVec2 centre(ImGui::GetIO().DisplaySize.x / 2,
                      (panel_margin() + above_timing_strip()) / 2);
  ImGui::SetNextWindowBgAlpha(1);
  ImGui::SetNextWindowFocus();
  begin_fixed_window("shortcuts", centre, {px(400), 0}, {0.5, 0.5});
  text("Shortcuts", colour::text, fonts.title);
  align_right(ImGui::GetFrameHeight());
  if (icon_button(icon::close)) controls.view.shortcuts = false;
  ImGui::Spacing();

  const auto row = [&](std::string_view keys, std::string_view help) {
    text(keys, colour::accent, fonts.heading);
    ImGui::SameLine(px(125));
    text(help, colour::label);
  };
  for (const Command& each : commands()) row(each.keys, each.help);
  ImGui::Separator();
  row("Picture", view_of(type_of(controls.settings())).mouse_help);
  row("Sliders", "Drag, with Shift for fine; click to type");
  row("Files", "Drop a scene or a kernel on the window");
  ImGui::End();
}

}  // namespace spindrift::ui
