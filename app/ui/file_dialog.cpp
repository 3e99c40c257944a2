#include "ui/file_dialog.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>

#include "core/format.h"
#include "core/text.h"
#include "ui/widgets.h"

namespace spindrift::ui {
namespace {

namespace fs = std::filesystem;

// As a shell reads a leading ~.
Path with_home(std::string_view typed) {
  if (home_folder().empty() || (typed != "~" && !typed.starts_with("~/"))) return typed;
  return home_folder().concat(typed.substr(1));
}

}  // namespace

bool FileDialog::has_extension(const Path& path) const {
  if (purpose_.extension.empty()) return true;
  const std::string extension = extension_of(path);
  return !extension.empty() && (extension == purpose_.extension ||
                                std::ranges::contains(purpose_.other_extensions, extension));
}

void FileDialog::show(Purpose purpose, const Path& suggestion, Chosen chosen) {
  purpose_ = std::move(purpose);
  chosen_ = std::move(chosen);
  name_ = suggestion.filename().string();
  if (suggestion.has_parent_path()) folder_ = suggestion.parent_path();
  enter(folder_.empty() ? Path(".") : folder_);
}

void FileDialog::enter(const Path& folder) {
  std::error_code error;
  folder_ = fs::weakly_canonical(folder, error);
  entries_.clear();
  for (const Path& entry : entries_in(folder_, error)) {
    const bool is_file = !is_folder(entry);
    std::string name = entry.filename().string();
    if (!name.starts_with('.') && (!is_file || has_extension(name))) {
      entries_.push_back({is_file, std::move(name)});
    }
  }
  std::ranges::sort(entries_);
  if (folder_.has_relative_path()) entries_.insert(entries_.begin(), {false, ".."});
  warning_ = error ? error.message() : "";
  replacing_.clear();
  focus_name_ = true;
}

void FileDialog::confirm() {
  focus_name_ = true;
  if (trim(name_).empty()) return;
  Path path = folder_ / with_home(trim(name_));
  if (is_folder(path)) {
    name_.clear();
    return enter(path);
  }
  if (!has_extension(path) && (purpose_.writes || !is_there(path))) {
    path += purpose_.extension;
  }
  if (purpose_.writes && is_there(path) && path != replacing_) {
    replacing_ = path;
    warning_ = formatted("{} exists. Replace it?", printable(path.filename().string()));
    return;
  }
  std::exchange(chosen_, nullptr)(path);
}

void FileDialog::draw(const Fonts& fonts) {
  if (!begin_dialog("file dialog", is_open(), px(520))) return;
  text(purpose_.title, colour::text, fonts.title);
  const Path* recent = recent_file_pills(purpose_.recent);
  if (recent != nullptr && is_open()) std::exchange(chosen_, nullptr)(Path(*recent));
  fitted_text(folder_.string(), colour::label);
  tooltip(folder_.string());
  draw_entries();
  draw_name_and_buttons();
  end_dialog(is_open());
}

void FileDialog::draw_entries() {
  ImGui::BeginChild("entries", {0, std::min(px(260), ImGui::GetIO().DisplaySize.y / 2)}, true);
  const Entry* clicked = nullptr;
  for (const Entry& entry : entries_) {
    ImGui::PushID(&entry);
    const bool current = entry.name == name_;
    if (ImGui::Selectable("", current, ImGuiSelectableFlags_AllowDoubleClick)) clicked = &entry;
    ImGui::SameLine(px(14));
    text(entry.is_file ? icon::file : icon::folder, entry.is_file ? colour::label : colour::accent);
    ImGui::SameLine(px(36));
    text(entry.name);
    ImGui::PopID();
  }
  ImGui::EndChild();

  if (clicked == nullptr) return;
  if (!clicked->is_file) return enter(folder_ / clicked->name);
  name_ = clicked->name;
  if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) confirm();
}

void FileDialog::draw_name_and_buttons() {
  if (std::exchange(focus_name_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  bool confirmed = ImGui::InputTextWithHint(
      "##name", "A name or a path", &name_,
      ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  if (ImGui::IsItemEdited()) {
    replacing_.clear();
    warning_.clear();
  }

  const float button = px(84);
  const float buttons = 2 * button + px(3);
  ImGui::AlignTextToFramePadding();
  fitted_text(warning_, colour::caution, free_width() - buttons - px(8));
  align_right(buttons);
  if (toggle_button("Cancel", false, button)) close();
  join_buttons();
  confirmed |= toggle_button(replacing_.empty() ? purpose_.action : "Replace", true, button);
  if (confirmed && is_open()) confirm();
}

}  // namespace spindrift::ui
