#include "ui/layer_list.h"

#include <algorithm>

#include "ui/imgui_versions.h"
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

void paint_thumbnail(const gl::Texture& thumbnails, std::size_t index, ImVec2 low, float side) {
  // Half a texel in, so that no neighbour shows.
  const auto along = [&](float share) {
    return (static_cast<float>(index) + share) / NoiseStack::most_layers;
  };
  constexpr float rim = 0.5F / LayerSurvey::thumbnail_side;
  ImGui::GetWindowDrawList()->AddImageRounded(texture_id(thumbnails.name()), low,
                                              {low.x + side, low.y + side}, {0, along(rim)},
                                              {1, along(1 - rim)}, IM_COL32_WHITE, px(4));
}

}  // namespace

std::optional<NoiseStack> LayerList::draw(const NoiseStack& stack, const Levels& levels) {
  while (!stack.layers.at(selected_).present) --selected_;
  for (std::size_t i = 0; i < stack.layers.size(); ++i) {
    if (!stack.layers.at(i).present) continue;
    ImGui::PushID(static_cast<int>(i));
    draw_name(stack, i, levels);
    draw_buttons(stack, i);
    ImGui::PopID();
  }

  const std::size_t count = layers_before(stack, NoiseStack::most_layers);
  if (count < NoiseStack::most_layers &&
      toggle_button(Label("{}  Add a layer", icon::plus), false, free_width())) {
    changed_.emplace(stack).add_layer();
    selected_ = count;
  }
  return std::exchange(changed_, std::nullopt);
}

void LayerList::draw_name(const NoiseStack& stack, std::size_t index, const Levels& levels) {
  const Layer& layer = stack.layers.at(index);
  const bool blends = index > 0 || layer.blend >= Blend::mask;
  const Label kind("{}{}{}",
                   stack.source_of(layer) == LayerSource::kernel ? "kernel" : layer.kind_name(),
                   blends ? ", " : "", blends ? blend_names.at(int(layer.blend)) : "");
  const Label name = layer.name.empty() ? Label("{}", index + 1) : Label("{}", layer.name);
  const float side = ImGui::GetFrameHeight();
  if (toggle_button("###name", index == selected_, std::max(free_width() - 4 * side, 1.0F)))
    selected_ = index;

  if (ImGui::BeginDragDropSource()) {
    ImGui::SetDragDropPayload("layer", &index, sizeof index);
    text(Label("{}   {}", name, kind));
    ImGui::EndDragDropSource();
  } else if (levels.survey_of(index).cut() > 0) {
    tooltip("Its shaping cuts part of it off flat.", "The share is shown under its Clamp.");
  } else {
    tooltip(Label("{}: {}", NoiseStack::section_key(index), kind), "Drag it to reorder.");
  }
  if (ImGui::BeginDragDropTarget()) {
    if (const ImGuiPayload* dropped = ImGui::AcceptDragDropPayload("layer")) {
      selected_ = layers_before(stack, index);
      const std::size_t from = *static_cast<const std::size_t*>(dropped->Data);
      if (stack.layers.at(from).present)
        changed_.emplace(stack).move_layer(layers_before(stack, from), selected_);
    }
    ImGui::EndDragDropTarget();
  }

  // Painted, since a button would take a ## in a name for the start of its own.
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const float y = low.y + ImGui::GetStyle().FramePadding.y;
  const bool warns = levels.survey_of(index).cut() > 0;
  ImDrawList& paint = *ImGui::GetWindowDrawList();
  if (levels.thumbnails() != nullptr) paint_thumbnail(*levels.thumbnails(), index, low, side);
  if (warns) paint.AddText({high.x - px(18), y}, colour::caution, icon::warning);
  paint.PushClipRect(low, {high.x - px(warns ? 22 : 4), high.y}, true);
  paint.AddText({low.x + side + px(7), y}, colour::text, name.c_str());
  paint.AddText({low.x + side + px(14) + ImGui::CalcTextSize(name.c_str()).x, y},
                index == selected_ ? colour::label : colour::faint, kind.c_str());
  paint.PopClipRect();
}

void LayerList::draw_buttons(const NoiseStack& stack, std::size_t index) {
  const std::size_t place = layers_before(stack, index);
  const std::size_t count = layers_before(stack, NoiseStack::most_layers);
  const auto state_button = [&](LayerState state, const char* letter, const char* help) {
    const bool on = stack.layers.at(index).state == state;
    if (small_button(letter, help, true, on ? colour::caution : colour::faint)) {
      changed_.emplace(stack).layers.at(index).state = on ? LayerState::on : state;
    }
  };
  state_button(LayerState::muted, "M", "Mute: leave this layer out");
  state_button(LayerState::solo, "S", "Solo: leave the other layers out");
  if (small_button(icon::copy, "Duplicate this layer", count < NoiseStack::most_layers)) {
    changed_.emplace(stack).duplicate_layer(index);
    selected_ = place + 1;
  }
  if (small_button(icon::remove, "Remove this layer", count > 1)) {
    changed_.emplace(stack).remove_layer(index);
    selected_ = std::min(place, count - 2);
  }
}

}  // namespace spindrift::ui
