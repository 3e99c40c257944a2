#include "ui/layer_list.h"

#include <algorithm>

#include "ui/widgets.h"

namespace spindrift::ui {
namespace {

std::size_t layers_before(const NoiseStack& stack, std::size_t index) {
  return std::ranges::count_if(std::span(stack.layers).first(index), &Layer::present);
}

bool small_button(const char* glyph, const char* help, bool enabled, ImU32 tint = colour::faint) {
  ImGui::SameLine(0, 0);
  ImGui::BeginDisabled(!enabled);
  const bool pressed = icon_button(glyph, tint);
  tooltip(help);
  ImGui::EndDisabled();
  return pressed;
}

}  // namespace

std::optional<NoiseStack> LayerList::draw(const NoiseStack& stack, const Saturations& saturations) {
  while (!stack.layers.at(selected_).present) --selected_;
  std::optional<NoiseStack> changed;
  for (std::size_t i = 0; i < stack.layers.size(); ++i) {
    if (!stack.layers.at(i).present) continue;
    ImGui::PushID(static_cast<int>(i));
    if (const auto edited = draw_row(stack, i, saturations.at(i))) changed = edited;
    ImGui::PopID();
  }

  const std::size_t count = layers_before(stack, NoiseStack::most_layers);
  if (count < NoiseStack::most_layers &&
      toggle_button(Label("{}  Add a layer", icon::plus), false, free_width())) {
    changed.emplace(stack).add_layer();
    selected_ = count;
  }
  return changed;
}

std::optional<NoiseStack> LayerList::draw_row(const NoiseStack& stack, std::size_t index,
                                              Saturation cut) {
  const Layer& layer = stack.layers.at(index);
  const std::size_t place = layers_before(stack, index);
  const std::size_t count = layers_before(stack, NoiseStack::most_layers);
  const bool blends = index > 0 || layer.blend == Blend::mask;
  const Label name(
      "  {}   {}{}{}###name", index + 1,
      index == 0 && stack.kernel ? "kernel" : noise_kind_names.at(int(layer.noise.kind)),
      blends ? ", " : "", blends ? blend_names.at(int(layer.blend)) : "");
  ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5});
  const float width = free_width() - 5 * ImGui::GetFrameHeight();
  if (toggle_button(name, index == selected_, std::max(width, 1.0F))) selected_ = index;
  ImGui::PopStyleVar();
  if (cut.bottom + cut.top > 0) {
    const ImVec2 at(ImGui::GetItemRectMax().x - px(18),
                    ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y);
    ImGui::GetWindowDrawList()->AddText(at, colour::caution, icon::warning);
    tooltip("Its shaping cuts part of it off flat.", "The share is shown under its Clamp.");
  }

  std::optional<NoiseStack> changed;
  const auto state_button = [&](LayerState state, const char* letter, const char* help) {
    const bool on = layer.state == state;
    if (small_button(letter, help, true, on ? colour::caution : colour::faint)) {
      changed.emplace(stack).layers.at(index).state = on ? LayerState::on : state;
    }
  };
  const auto move_to = [&](std::size_t other) {
    changed.emplace(stack).close_gaps();
    std::swap(changed->layers.at(place), changed->layers.at(other));
    selected_ = other;
  };
  state_button(LayerState::muted, "M", "Mute: leave this layer out");
  state_button(LayerState::solo, "S", "Solo: leave the other layers out");
  if (small_button(icon::up, "Apply it earlier", place > 0)) move_to(place - 1);
  if (small_button(icon::down, "Apply it later", place + 1 < count)) move_to(place + 1);
  if (small_button(icon::remove, "Remove this layer", count > 1)) {
    changed.emplace(stack).remove_layer(index);
    selected_ = std::min(place, count - 2);
  }
  return changed;
}

}  // namespace spindrift::ui
