// What Dear ImGui has changed between 1.86 and 1.92.
#pragma once

#include <imgui.h>

#include <bit>
#include <cstdint>

namespace spindrift::ui {

// Before it did, it looked at the keys and the mouse once a frame.
inline constexpr bool imgui_queues_input = IMGUI_VERSION_NUM >= 18700;

// Without repeats.
inline bool key_pressed(ImGuiKey key) {
#if IMGUI_VERSION_NUM < 18700
  key = ImGui::GetKeyIndex(key);
#endif
  return ImGui::IsKeyPressed(key, false);
}

// A child window with padding but no border.
inline void begin_padded_child(const char* name, ImVec2 size) {
#if IMGUI_VERSION_NUM < 19000
  ImGui::BeginChild(name, size, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
#else
  ImGui::BeginChild(name, size, ImGuiChildFlags_AlwaysUseWindowPadding);
#endif
}

// For an OpenGL texture. It was a pointer, and is now an integer.
inline ImTextureID texture_id(unsigned name) {
  return std::bit_cast<ImTextureID>(std::uint64_t{name});
}

// The size that it was added at.
inline float size_of(const ImFont& font) {
#if IMGUI_VERSION_NUM < 19200
  return font.FontSize;
#else
  return font.LegacySize;
#endif
}

// Since 1.92 plain text keeps its size when the fonts are replaced, unless it is told otherwise.
inline void size_text_as([[maybe_unused]] const ImFont& font) {
#if IMGUI_VERSION_NUM >= 19200
  ImGui::GetStyle().FontSizeBase = size_of(font);
#endif
}

}  // namespace spindrift::ui
