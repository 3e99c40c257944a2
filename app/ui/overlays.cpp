#include "ui/overlays.h"

#include <utility>

#include "core/text.h"
#include "ui/commands.h"
#include "ui/timing_strip.h"
#include "ui/widgets.h"

namespace spindrift::ui {

namespace {

// Each line starts with the file's path, which the panel already shows.
void draw_mistakes(const LiveKernel& kernel) {
  constexpr std::size_t most = 12;
  const std::string path = printable(kernel.path().string()) + ':';
  const std::vector<std::string_view> lines = split(kernel.error(), '\n');
  text(Label("{}  {}", icon::warning, kernel.path().filename().string()), colour::alert);
  ImGui::Separator();
  for (std::string_view line : std::span(lines).first(std::min(lines.size(), most))) {
    if (line.starts_with(path)) line.remove_prefix(path.size());
    const std::size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
    if (digits > 0 && line.substr(digits).starts_with(':')) {
      text(Label("Line {}", line.substr(0, digits)), colour::caution);
      ImGui::SameLine(px(84));
      line.remove_prefix(digits + 1);
    }
    wrapped_text(trim(line), colour::text, px(440));
  }
  if (lines.size() > most) text("The terminal has the rest.", colour::faint);
}

}  // namespace

void draw_notices(Notices& notices, const LiveKernel& kernel, float right_edge) {
  if (notices.current().empty() && kernel.error().empty()) return;
  begin_fixed_window("notices", {right_edge - panel_margin(), panel_margin()}, {0, 0}, {1, 0},
                     ImGuiWindowFlags_NoInputs);
  if (!kernel.error().empty()) draw_mistakes(kernel);
  for (const Notices::Notice& notice : notices.current()) {
    if (notice.text == kernel.error()) continue;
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
