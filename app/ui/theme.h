// The interface's colours, spacing, fonts and icons.
#pragma once

#include <imgui.h>

namespace spindrift::ui {

namespace colour {
inline constexpr ImU32 text = IM_COL32(226, 232, 242, 255);
inline constexpr ImU32 label = IM_COL32(166, 176, 194, 255);
inline constexpr ImU32 faint = IM_COL32(128, 138, 158, 255);
inline constexpr ImU32 panel = IM_COL32(17, 20, 28, 242);
inline constexpr ImU32 popup = IM_COL32(27, 31, 42, 255);
inline constexpr ImU32 outline = IM_COL32(255, 255, 255, 20);
inline constexpr ImU32 control = IM_COL32(255, 255, 255, 13);
inline constexpr ImU32 hovered = IM_COL32(255, 255, 255, 28);
inline constexpr ImU32 accent = IM_COL32(92, 200, 232, 255);
inline constexpr ImU32 selected = IM_COL32(36, 92, 118, 255);
inline constexpr ImU32 selected_hovered = IM_COL32(46, 114, 144, 255);
inline constexpr ImU32 good = IM_COL32(110, 214, 160, 255);
inline constexpr ImU32 caution = IM_COL32(240, 190, 104, 255);
inline constexpr ImU32 alert = IM_COL32(255, 110, 110, 255);
inline constexpr ImU32 recording = IM_COL32(170, 44, 56, 255);
}  // namespace colour

// Font Awesome's glyphs, which the text font includes.
namespace icon {
inline constexpr const char* camera = "\uf030";
inline constexpr const char* caret_down = "\uf0d7";
inline constexpr const char* caret_right = "\uf0da";
inline constexpr const char* chart = "\uf080";
inline constexpr const char* close = "\uf00d";
inline constexpr const char* copy = "\uf0c5";
inline constexpr const char* dot = "\uf111";
inline constexpr const char* download = "\uf019";
inline constexpr const char* edit = "\uf040";
inline constexpr const char* file = "\uf016";
inline constexpr const char* folder = "\uf07b";
inline constexpr const char* grid = "\uf00a";
inline constexpr const char* hide = "\uf070";
inline constexpr const char* keyboard = "\uf11c";
inline constexpr const char* minus = "\uf068";
inline constexpr const char* open = "\uf07c";
inline constexpr const char* pause = "\uf04c";
inline constexpr const char* play = "\uf04b";
inline constexpr const char* plus = "\uf067";
inline constexpr const char* redo = "\uf064";
inline constexpr const char* remove = "\uf014";
inline constexpr const char* reset = "\uf0e2";
inline constexpr const char* restart = "\uf049";
inline constexpr const char* save = "\uf0c7";
inline constexpr const char* search = "\uf002";
inline constexpr const char* step = "\uf051";
inline constexpr const char* stop = "\uf04d";
inline constexpr const char* undo = "\uf112";
inline constexpr const char* warning = "\uf071";
}  // namespace icon

struct Fonts {
  ImFont* heading = nullptr;
  ImFont* title = nullptr;
};

// Rebuilds the style and the fonts for a scale; the arguments are as `Window` reports them.
Fonts apply_theme(float layout_scale, float pixel_ratio);

// A length in the units that the layout was designed in, at today's scale.
float px(float length);

// Between a panel and the window's edge, or another panel.
inline float panel_margin() { return px(12); }

}  // namespace spindrift::ui
