#include "ui/search_field.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>

#include "core/text.h"
#include "ui/imgui_versions.h"
#include "ui/widgets.h"

namespace spindrift::ui {

bool SearchField::draw(const char* hint, float width) {
  if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
  const bool can_clear = !typed_.empty();
  ImGui::SetNextItemWidth(can_clear ? width - ImGui::GetFrameHeight() - px(3) : width);
  bool has_changed =
      ImGui::InputTextWithHint("##search", Label("{}  {}", icon::search, hint).c_str(), &typed_,
                               ImGuiInputTextFlags_AutoSelectAll);
  was_entered_ = ImGui::IsItemDeactivated() && key_pressed(ImGuiKey_Enter);
  bool is_cleared = ImGui::IsItemDeactivated() && key_pressed(ImGuiKey_Escape);
  if (can_clear) {
    join_buttons();
    is_cleared |= icon_button(icon::close);
    tooltip("Clear the search");
  }
  if (is_cleared) typed_.clear();
  has_changed |= is_cleared;
  if (!has_changed) return false;

  words_.clear();
  for (const std::string_view word : split(typed_, ' ')) {
    if (!word.empty()) words_.push_back(lowercase(word));
  }
  return true;
}

bool SearchField::matches(std::string_view text) const {
  const std::string lower = lowercase(text);
  return std::ranges::all_of(words_, [&](const std::string& word) { return lower.contains(word); });
}

}  // namespace spindrift::ui
