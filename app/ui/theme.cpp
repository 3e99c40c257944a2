#include "ui/theme.h"

#include <array>
#include <cmath>
#include <utility>

#include "core/embedded.h"
#include "ui/imgui_versions.h"

namespace spindrift {
std::span<const EmbeddedFile> embedded_fonts();
}

namespace spindrift::ui {
namespace {

constexpr float text_size = 15;

constexpr std::array<ImWchar, 9> text_glyphs{0x20,   0x17F,  0x370,  0x4FF, 0x2010,
                                             0x2027, 0x2190, 0x2193, 0};
constexpr std::array<ImWchar, 3> icon_glyphs{0xF000, 0xF120, 0};

ImFont* add_font(std::string_view name, float pixels, const ImWchar* glyphs, bool merge = false) {
  const std::string_view file = embedded(name, embedded_fonts());
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.MergeMode = merge;
  config.OversampleH = 2;
  void* data = const_cast<char*>(file.data());  // NOLINT(*-const-cast): it is only read.
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(data, static_cast<int>(file.size()),
                                                    std::round(pixels), &config, glyphs);
}

ImGuiStyle make_style() {
  ImGuiStyle style;
  style.WindowPadding = {14, 12};
  style.FramePadding = {9, 5};
  style.ItemSpacing = {6, 5};
  style.WindowRounding = 10;
  style.PopupRounding = 7;
  style.FrameRounding = 5;
  style.ScrollbarSize = 12;
  style.WindowMinSize = {1, 1};
  style.DisabledAlpha = 0.35F;

  constexpr ImU32 clear = 0;
  for (const auto& [slot, value] : std::initializer_list<std::pair<ImGuiCol, ImU32>>{
           {ImGuiCol_Text, colour::text},
           {ImGuiCol_TextDisabled, colour::faint},
           {ImGuiCol_TextSelectedBg, colour::selected_hovered},
           {ImGuiCol_WindowBg, colour::panel},
           {ImGuiCol_PopupBg, colour::popup},
           {ImGuiCol_Border, colour::outline},
           {ImGuiCol_Separator, colour::outline},
           {ImGuiCol_FrameBg, colour::control},
           {ImGuiCol_FrameBgHovered, colour::hovered},
           {ImGuiCol_FrameBgActive, colour::hovered},
           {ImGuiCol_Button, colour::control},
           {ImGuiCol_ButtonHovered, colour::hovered},
           {ImGuiCol_ButtonActive, colour::selected_hovered},
           {ImGuiCol_Header, colour::selected},
           {ImGuiCol_HeaderHovered, colour::hovered},
           {ImGuiCol_HeaderActive, colour::selected_hovered},
           {ImGuiCol_PlotHistogram, colour::selected_hovered},
           {ImGuiCol_ScrollbarBg, clear},
           {ImGuiCol_ScrollbarGrab, colour::hovered},
           {ImGuiCol_ModalWindowDimBg, IM_COL32(0, 0, 0, 130)}}) {
    style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(value);
  }
  return style;
}

}  // namespace

Fonts apply_theme(float layout_scale, float pixel_ratio) {
  ImGui::GetStyle() = make_style();
  ImGui::GetStyle().ScaleAllSizes(layout_scale);

  // Glyphs are drawn at the size of the screen's pixels, then laid out in window coordinates.
  const float scale = layout_scale * pixel_ratio;
  ImGui::GetIO().Fonts->Clear();
  ImGui::GetIO().FontGlobalScale = 1 / pixel_ratio;
  size_text_as(*add_font("text", text_size * scale, text_glyphs.data()));
  add_font("icons", (text_size - 2) * scale, icon_glyphs.data(), true);
  return {add_font("heading", text_size * scale, text_glyphs.data()),
          add_font("heading", 22 * scale, nullptr)};
}

float px(float length) {
  const ImGuiIO& io = ImGui::GetIO();
  return std::round(length * size_of(*io.Fonts->Fonts[0]) * io.FontGlobalScale / text_size);
}

}  // namespace spindrift::ui
