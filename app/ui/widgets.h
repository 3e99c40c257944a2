// The small pieces that the panels are built from.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "compute/backend.h"
#include "core/files.h"
#include "core/format.h"
#include "ui/theme.h"

namespace spindrift::ui {

// Formatted text on the stack, cut short if need be: drawing a panel allocates nothing.
class Label {
 public:
  template <class... Args>
  explicit Label(std::format_string<Args...> format, Args&&... args) {
    vformat_into(std::span(text_).first(text_.size() - 1), format.get(),
                 std::make_format_args(args...));
  }
  [[nodiscard]] const char* c_str() const { return text_.data(); }
  operator std::string_view() const { return c_str(); }  // NOLINT(*-explicit-*)

 private:
  std::array<char, 320> text_{};
};

// From the cursor to the right edge of the window's contents.
inline float free_width() { return ImGui::GetContentRegionAvail().x; }

// A window that stays where it is put. `pivot` is the point of it, from 0 to 1, at `position`.
// A size of zero fits the contents.
void begin_fixed_window(const char* name, ImVec2 position, ImVec2 size, ImVec2 pivot = {0, 0},
                        ImGuiWindowFlags flags = 0);

// A modal window that shows while `open`. It grows downwards, so that its tabs stay under the
// mouse, unless it is given a height. If `begin_dialog` returns true, draw into it and then call
// `end_dialog`.
bool begin_dialog(const char* name, bool open, float width, float height = 0);
void end_dialog(bool open);

void text(std::string_view words, ImU32 tint = colour::text, ImFont* font = nullptr);
void wrapped_text(std::string_view words, ImU32 tint, float width = free_width());
// One line, ending in an ellipsis if it is too long.
void fitted_text(std::string_view words, ImU32 tint, float width = free_width());
// Continues the line, and ends `margin` short of its right edge.
void right_text(std::string_view words, ImU32 tint, float margin = 0);

// As the panels spell them.
Label capitalised(std::string_view name);
std::string_view label_of(BackendKind kind);
// For the scale of an axis: the next of 1, 2, 5, 10, 20 and so on.
double round_up(double value);

// Words on a dark patch, over whatever is there. `pivot` is as for a window.
void paint_tag(ImDrawList& paint, const char* words, ImVec2 position, ImVec2 pivot, ImU32 tint);

// Explains the last item while the mouse is over it.
void tooltip(std::string_view words, std::string_view aside = {});

// A button that is lit while `on`.
bool toggle_button(std::string_view label, bool on, float width = 0);
// A small round one, which starts a new line if the present one has no room for it.
bool pill(std::string_view label, bool on);
// A row of those after the word "Recent", if there are any. Returns the one that was pressed.
const Path* recent_file_pills(std::span<const Path> files);
// A square button without a background.
bool icon_button(const char* glyph, ImU32 tint = colour::label);

// With a Cancel button; returns whether that was pressed.
bool progress_bar(double done, const Label& words);

// An item as wide as the panel, with bars above and captions below. Places run from 0 to 1.
class BarChart {
 public:
  explicit BarChart(float height);

  template <class Height>
  void draw_bars(std::span<const Height> heights) const {
    const auto count = static_cast<float>(heights.size());
    for (std::size_t i = 0; i < heights.size(); ++i) {
      const auto index = static_cast<float>(i);
      draw_bar(index / count, (index + 1) / count, static_cast<float>(heights[i]));
    }
  }
  void mark(float place, ImU32 tint) const;
  void caption(const Label& words, float place, ImU32 tint) const;

 private:
  void draw_bar(float from, float to, float height) const;
  [[nodiscard]] float x_at(float place) const;

  ImVec2 low_, high_;  // Of the bars.
};

// Continues the line, so that what is `width` wide ends at its right edge.
void align_right(float width);
// The width of each of `count` buttons that share `width`.
float share_of(float width, std::size_t count);
// Continues the line, with the narrow gap that joins such buttons.
void join_buttons();
// A little space between groups of rows.
void gap();

}  // namespace spindrift::ui

template <>
struct std::formatter<spindrift::ui::Label> : formatter<std::string_view> {};
