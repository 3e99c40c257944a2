#include "ui/widgets.h"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "core/text.h"

namespace spindrift::ui {
namespace {

float width_of(std::string_view words) {
  return ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
}

ImVec2 pill_padding() { return {px(9), px(3)}; }

}  // namespace

void begin_fixed_window(const char* name, ImVec2 position, ImVec2 size, ImVec2 pivot,
                        ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(position, ImGuiCond_Always, pivot);
  ImGui::SetNextWindowSize(size);
  ImGui::Begin(name, nullptr,
               flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoFocusOnAppearing);
}

bool begin_dialog(const char* name, bool open, float width, float height) {
  if (open && !ImGui::IsPopupOpen(name)) ImGui::OpenPopup(name);
  if (!ImGui::IsPopupOpen(name)) return false;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float top = std::max(std::round(screen.y / 2 - (height > 0 ? height / 2 : px(210))), 0.0F);
  ImGui::SetNextWindowPos({screen.x / 2, top}, ImGuiCond_Always, {0.5, 0});
  ImGui::SetNextWindowSize({std::min(width, screen.x), height});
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
  if (words.empty() || width_of(words) <= width) return text(words, tint);
  const auto inside_a_character = [&](std::size_t at) { return (words[at] & 0xC0) == 0x80; };
  std::size_t kept = words.size() - 1;
  while (kept > 0 &&
         (inside_a_character(kept) || width_of(words.substr(0, kept)) > width - px(14))) {
    --kept;
  }
  text(Label("{}…", words.substr(0, kept)), tint);
}

void right_text(std::string_view words, ImU32 tint, float margin) {
  align_right(width_of(words) + margin);
  text(words, tint);
}

Label capitalised(std::string_view name) {
  return Label("{}{}", static_cast<char>(std::toupper(name.front())), name.substr(1));
}

std::string_view label_of(BackendKind kind) {
  constexpr std::array labels{"CUDA", "OpenCL", "GL", "CPU"};
  return labels.at(static_cast<std::size_t>(kind));
}

double round_up(double value) {
  const double decade = std::pow(10, std::floor(std::log10(value)));
  for (const double step : {1, 2, 5}) {
    if (value <= step * decade) return step * decade;
  }
  return 10 * decade;
}

void paint_tag(ImDrawList& paint, const char* words, ImVec2 position, ImVec2 pivot, ImU32 tint) {
  const ImVec2 padding(px(6), px(2));
  const ImVec2 size(width_of(words) + 2 * padding.x, ImGui::GetTextLineHeight() + 2 * padding.y);
  const ImVec2 low(position.x - pivot.x * size.x, position.y - pivot.y * size.y);
  paint.AddRectFilled(low, {low.x + size.x, low.y + size.y}, colour::panel, px(3));
  paint.AddText({low.x + padding.x, low.y + padding.y}, tint, words);
}

void tooltip(std::string_view words, std::string_view aside) {
  if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) ||
      (ImGui::IsAnyItemActive() && ImGui::IsAnyMouseDown()))
    return;
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(8)});
  ImGui::BeginTooltip();
  wrapped_text(words, colour::text, px(320));
  if (!aside.empty()) wrapped_text(aside, colour::label, px(320));
  ImGui::EndTooltip();
  ImGui::PopStyleVar(2);
}

bool toggle_button(std::string_view label, bool on, float width) {
  ImGui::PushStyleColor(ImGuiCol_Button, on ? colour::selected : colour::control);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, on ? colour::selected_hovered : colour::hovered);
  ImGui::PushStyleColor(ImGuiCol_Text, on ? colour::text : colour::label);
  // Without side padding, a label that only just fits is still centred.
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {width > 0 ? 0 : padding.x, padding.y});
  const bool pressed = ImGui::Button(Label("{}", label).c_str(), {width, 0});
  ImGui::PopStyleVar();
  ImGui::PopStyleColor(3);
  return pressed;
}

bool pill(std::string_view label, bool on) {
  const float width = width_of(label) + 2 * pill_padding().x;
  if (width > free_width()) ImGui::NewLine();
  ImGui::PushStyleVar(ImGuiStyleVar_FrameRounding, px(12));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, pill_padding());
  const bool pressed = toggle_button(label, on);
  ImGui::PopStyleVar(2);
  return pressed;
}

const Path* recent_file_pills(std::span<const Path> files) {
  if (files.empty()) return nullptr;
  const Path* pressed = nullptr;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, pill_padding());
  ImGui::AlignTextToFramePadding();
  ImGui::PopStyleVar();
  text("Recent", colour::faint);
  ImGui::SameLine();
  for (const Path& file : files) {
    ImGui::PushID(&file);
    if (pill(printable(file.filename().string(), 40), false)) pressed = &file;
    ImGui::PopID();
    tooltip(printable(file.string()));
    join_buttons();
  }
  ImGui::NewLine();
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

bool progress_bar(double done, const Label& words) {
  const float button = px(72);
  ImGui::ProgressBar(static_cast<float>(done), {-button - px(3), 0}, words.c_str());
  join_buttons();
  return toggle_button("Cancel", false, button);
}

BarChart::BarChart(float height) {
  ImGui::Dummy({free_width(), height});
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  ImGui::GetWindowDrawList()->AddRectFilled(low, high, colour::control,
                                            ImGui::GetStyle().FrameRounding);
  low_ = {low.x + px(6), low.y + px(4)};
  high_ = {high.x - px(6), high.y - px(18)};
}

void BarChart::draw_bar(float from, float to, float height) const {
  const float top = high_.y - std::ceil(height * (high_.y - low_.y));
  ImGui::GetWindowDrawList()->AddRectFilled({x_at(from), top}, {x_at(to) - 1, high_.y},
                                            colour::selected_hovered);
}

void BarChart::mark(float place, ImU32 tint) const {
  ImGui::GetWindowDrawList()->AddRectFilled({x_at(place) - px(1), low_.y},
                                            {x_at(place) + px(1), high_.y}, tint);
}

void BarChart::caption(const Label& words, float place, ImU32 tint) const {
  const float width = width_of(words);
  const float x = std::max(std::min(x_at(place) - width / 2, high_.x - width), low_.x);
  ImGui::GetWindowDrawList()->AddText({std::round(x), high_.y + px(1)}, tint, words.c_str());
}

float BarChart::x_at(float place) const {
  return std::round(std::lerp(low_.x, high_.x, std::clamp(place, 0.0F, 1.0F)));
}

void align_right(float width) {
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + free_width() - width);
}

float share_of(float width, std::size_t count) {
  const auto parts = static_cast<float>(count);
  return (width - px(3) * (parts - 1)) / parts;
}

void join_buttons() { ImGui::SameLine(0, px(3)); }

void gap() { ImGui::Dummy({0, px(3)}); }

}  // namespace spindrift::ui
