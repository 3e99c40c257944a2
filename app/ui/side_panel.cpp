#include "ui/side_panel.h"

#include "ui/commands.h"
#include "ui/imgui_versions.h"
#include "ui/levels_view.h"
#include "ui/widgets.h"

namespace spindrift::ui {
namespace {

void draw_header(Controls& controls, const Fonts& fonts) {
  text("Spindrift", colour::text, fonts.title);
  align_right(7 * ImGui::GetFrameHeight() + 6 * px(3));

  const auto button = [&](CommandId id, const char* glyph, bool enabled) {
    ImGui::BeginDisabled(!enabled);
    bind_to_item(id, icon_button(glyph), controls);
    ImGui::EndDisabled();
    join_buttons();
  };
  button(CommandId::undo, icon::undo, controls.documents.can_undo());
  button(CommandId::redo, icon::redo, controls.documents.can_redo());
  button(CommandId::gallery, icon::grid, true);
  button(CommandId::open, icon::open, true);
  button(CommandId::save, icon::save, true);
  button(CommandId::export_scene, icon::download, true);
  button(CommandId::shortcuts, icon::keyboard, true);
  ImGui::NewLine();
}

void draw_scenes(Controls& controls) {
  // In rows of up to six, as even as they can be.
  const std::size_t count = simulation_types().size();
  const std::size_t rows = (count + 5) / 6;
  const std::size_t columns = (count + rows - 1) / rows;
  const float width = share_of(free_width(), columns);
  for (std::size_t index = 0; const SimulationType& type : simulation_types()) {
    if (index > 0 && index % columns == 0) ImGui::NewLine();
    ++index;
    const bool current = &type.schema == &controls.settings().schema();
    if (toggle_button(capitalised(type.schema.scene), current, width) && !current) {
      controls.documents.show_scene(type);
    }
    tooltip(type.summary, view_of(type).mouse_help);
    join_buttons();
  }
  ImGui::NewLine();
}

void draw_presets(Controls& controls) {
  // Its examples take their place.
  if (type_of(controls.settings()).is_users) return;
  const Schema* schema = &controls.settings().schema();
  for (const Preset& preset : presets()) {
    if (&preset.settings.schema() != schema) continue;
    if (pill(preset.name, preset.name == controls.documents.source().name))
      controls.documents.open_preset(preset);
    tooltip(preset.description);
    join_buttons();
  }
  ImGui::NewLine();
}

void draw_backend_buttons(Controls& controls) {
  constexpr std::array ids{CommandId::cuda, CommandId::opencl, CommandId::gl, CommandId::cpu};
  const float width = share_of(free_width(), backend_kinds.size());
  for (std::size_t i = 0; i < backend_kinds.size(); ++i) {
    const BackendKind kind = backend_kinds.at(i);
    const OpenedBackend* opened = controls.lab.opened(kind);
    const bool unavailable = opened != nullptr && !opened->has_value();
    const bool current = controls.lab.wanted().backend == kind;
    ImGui::BeginDisabled(unavailable);
    const bool pressed = toggle_button(label_of(kind), current, width);
    if (unavailable) {
      tooltip(Label("{} is unavailable", label_of(kind)), opened->error());
    } else {
      bind_to_item(ids.at(i), pressed, controls);
    }
    ImGui::EndDisabled();
    join_buttons();
  }
  ImGui::NewLine();
}

void draw_backend_status(const Lab& lab) {
  if (!lab.is_running() || lab.preparing()) return text("Compiling…", colour::caution);
  const BackendInfo& info = lab.status().backend;
  const bool copies = info.transfer == Transfer::copy;
  const Label transfer("{} transfer", name_of(info.transfer));
  fitted_text(info.device, colour::label,
              free_width() - ImGui::CalcTextSize(transfer.c_str()).x - px(8));
  tooltip(info.device, info.driver);
  right_text(transfer, copies ? colour::caution : colour::good);
  tooltip(copies ? "Results reach OpenGL through host memory."
                 : "Kernels write straight into OpenGL's buffers.",
          info.why_copy);
}

void draw_reduction(Controls& controls) {
  const Setup& wanted = controls.lab.wanted();
  if (!controls.lab.is_running() || !wanted.reduction.measured ||
      !wanted.reduction.reduces(wanted.settings))
    return;
  const float button = px(76);
  ImGui::AlignTextToFramePadding();
  fitted_text("Reduced to suit this device", colour::caution, free_width() - button - px(8));
  tooltip("Presets are sized to hold 30 frames a second, where drawing allows.",
          "Saved scenes, heightmaps and videos keep the full size.");
  align_right(button);
  if (toggle_button("Full size", false, button)) controls.lab.request(Reduction());
}

}  // namespace

float SidePanel::edge() { return panel_margin() + px(324); }

void SidePanel::draw(Controls& controls, const Fonts& fonts) {
  const float margin = panel_margin();
  const float width = edge() - margin;
  begin_fixed_window("side panel", {margin, margin},
                     {width, ImGui::GetIO().DisplaySize.y - 2 * margin});
  draw_header(controls, fonts);
  gap();
  draw_scenes(controls);
  draw_presets(controls);
  gap();
  draw_backend_buttons(controls);
  draw_backend_status(controls.lab);
  draw_reduction(controls);
  draw_levels(controls);
  controls.gauges.draw();
  gap();
  parameters_.draw_search(controls);

  // The list is as wide as the panel, so that its scroll bar sits at the panel's edge.
  ImGui::SetCursorPosX(0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ImGui::GetStyle().WindowPadding.x, 0});
  begin_padded_child("parameters", {width, 0});
  ImGui::PopStyleVar();
  parameters_.draw(controls, fonts);
  ImGui::EndChild();
  ImGui::End();
}

}  // namespace spindrift::ui
