#include "ui/widgets.h"

#include <algorithm>

namespace spindrift::ui {
namespace {

float width_of(std::string_view words) {
  return ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
}

}  // namespace

void begin_fixed_window(const char* name, ImVec2 position, ImVec2 size, ImVec2 pivot,
                        ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(position, ImGuiCond_Always, pivot);
  ImGui::SetNextWindowSize(size);
  ImGui::Begin(name, nullptr,
               flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoFocusOnAppearing);
}

bool begin_dialog(const char* name, bool open, float width) {
  if (open && !ImGui::IsPopupOpen(name)) ImGui::OpenPopup(name);
  if (!ImGui::IsPopupOpen(name)) return false;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5, 0.5});
  ImGui::SetNextWindowSize({std::min(width, screen.x), 0});
  return ImGui::BeginPopupModal(name, nullptr,
                                ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
}

void end_dialog(bool open) {
  if (!open) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

void text(std::string_view words, ImU32 tint, ImFont* font) {
  if (font != nullptr) ImGui::PushFont(font);
  ImGui::PushStyleColor(ImGuiCol_Text, tint);
  ImGui::TextUnformatted(words.data(), words.data() + words.size());
  ImGui::PopStyleColor();
  if (font != nullptr) ImGui::PopFont();
}

void wrapped_text(std::string_view words, ImU32 tint, float width) {
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
  text(words, tint);
  ImGui::PopTextWrapPos();
}

void fitted_text(std::string_view words, ImU32 tint, float width) {
  if (width_of(words) <= width) return text(words, tint);
  const auto inside_a_character = [&](std::size_t at) { return (words[at] & 0xC0) == 0x80; };
  std::size_t kept = words.size() - 1;
  while (kept > 0 &&
         (inside_a_character(kept) || width_of(words.substr(0, kept)) > width - px(14))) {
    --kept;
  }
  text(Label("{}…", words.substr(0, kept)), tint);
}

void tooltip(std::string_view words, std::string_view aside) {
  if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyItemActive())
    return;
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(8)});
  ImGui::BeginTooltip();
  wrapped_text(words, colour::text, px(320));
  if (!aside.empty()) wrapped_text(aside, colour::label, px(320));
  ImGui::EndTooltip();
  ImGui::PopStyleVar(2);
}

bool toggle_button(const char* label, bool on, float width) {
  ImGui::PushStyleColor(ImGuiCol_Button, on ? colour::selected : colour::control);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, on ? colour::selected_hovered : colour::hovered);
  ImGui::PushStyleColor(ImGuiCol_Text, on ? colour::text : colour::label);
  // Without side padding, a label that only just fits is still centred.
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {width > 0 ? 0 : padding.x, padding.y});
  const bool pressed = ImGui::Button(label, {width, 0});
  ImGui::PopStyleVar();
  ImGui::PopStyleColor(3);
  return pressed;
}

bool icon_button(const char* glyph, ImU32 tint) {
  ImGui::PushStyleColor(ImGuiCol_Button, 0);
  ImGui::PushStyleColor(ImGuiCol_Text, tint);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  const bool pressed = ImGui::Button(glyph, {ImGui::GetFrameHeight(), 0});
  ImGui::PopStyleVar();
  ImGui::PopStyleColor(2);
  return pressed;
}

float share_of(float width, std::size_t count) {
  const auto parts = static_cast<float>(count);
  return (width - px(3) * (parts - 1)) / parts;
}

void join() { ImGui::SameLine(0, px(3)); }

void gap() { ImGui::Dummy({0, px(3)}); }

}  // namespace spindrift::ui
