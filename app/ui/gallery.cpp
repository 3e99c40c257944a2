#include "ui/gallery.h"

#include <algorithm>

#include "core/embedded.h"
#include "lab/recent_files.h"
#include "simulations/picture_file.h"
#include "ui/controls.h"
#include "ui/imgui_versions.h"
#include "ui/widgets.h"

namespace spindrift {
std::span<const EmbeddedFile> embedded_thumbnails();
}

namespace spindrift::ui {
namespace {

gl::Texture texture_of(const Gallery::Card& card) {
  const PictureFile picture = decode_picture(card.picture(), card.name, 4, 1 << 20);
  gl::Texture texture(picture.size, GL_RGBA8);
  texture.bind_sampler(0);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, picture.size.x, picture.size.y, GL_RGBA,
                  GL_UNSIGNED_SHORT, picture.levels.get());
  return texture;
}

bool is_open_now(const Gallery::Card& card, const Controls& controls) {
  return card.example != nullptr
             ? controls.settings().kernel() && card.example == controls.kernel.example()
             : card.name == controls.documents.source().name;
}

}  // namespace

std::string_view Gallery::Card::picture() const {
  const std::span files = embedded_thumbnails();
  const auto file = std::ranges::find(files, formatted("{}.jpg", name), &EmbeddedFile::path);
  return file != files.end() ? file->contents : "";
}

std::vector<Gallery::Card> Gallery::cards() {
  std::vector<Card> all;
  for (const SimulationType& type : simulation_types()) {
    const std::string_view scene = type.schema.scene;
    for (const Example& example : examples()) {
      if (type.is_users && example.role == type.schema.kernel_role)
        all.push_back({scene, example.name(), example.description(), nullptr, &example});
    }
    const auto first = std::ssize(all);
    for (const Preset& preset : presets()) {
      if (type.is_users || &preset.settings.schema() != &type.schema) continue;
      all.insert(preset.name == type.showcase ? all.begin() + first : all.end(),
                 {scene, preset.name, preset.description, &preset, nullptr});
    }
  }
  return all;
}

void Gallery::show() {
  *this = Gallery();
  is_open_ = true;
  for (const Card& card : cards()) shown_.push_back({card});
  recent_ = recent_files();
  search_.focus();
}

void Gallery::draw(Controls& controls, const Fonts& fonts) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const ImVec2 size(std::clamp(screen.x - px(48), px(240), px(1400)),
                    std::clamp(screen.y - px(48), px(160), std::max(whole_height_, px(160))));
  if (!begin_dialog("gallery", is_open_, size.x, size.y)) return shown_.clear();
  draw_search(controls, fonts);
  if (const Path* file = recent_file_pills(recent_)) {
    controls.documents.open_file(*file);
    close();
  }
  ImGui::Separator();
  ImGui::BeginChild("cards");
  draw_cards(controls, fonts);
  // A search leaves the dialog's size as it is.
  if (search_.is_empty())
    whole_height_ = std::ceil(size.y - ImGui::GetWindowHeight() + ImGui::GetCursorPosY());
  ImGui::EndChild();
  end_dialog(is_open_);
}

void Gallery::draw_search(Controls& controls, const Fonts& fonts) {
  text("Gallery", colour::text, fonts.title);
  const float width = std::min(px(260), free_width() / 2);
  const float button = px(72);
  align_right(width + button + px(12));
  if (search_.draw("Find a preset", width)) {
    for (auto& [card, is_found, texture] : shown_)
      is_found = search_.matches(formatted("{} {} {}", card.name, card.scene, card.description));
  }
  if (search_.was_entered() && !search_.is_empty()) {
    // A card of that very name comes before those that only mention it.
    const auto best = std::ranges::max_element(shown_, {}, [&](const Shown& each) {
      return std::pair(each.is_found, search_.matches(each.card.name));
    });
    if (best->is_found) open(best->card, controls);
  }
  align_right(button);
  if (toggle_button("Close", false, button)) close();
}

void Gallery::draw_cards(Controls& controls, const Fonts& fonts) {
  const float spacing = px(10);
  const int columns = std::max(static_cast<int>((free_width() + spacing) / px(170)), 1);
  const float width =
      std::max(std::floor((free_width() + spacing) / static_cast<float>(columns) - spacing), 1.0F);
  std::string_view scene;
  for (int column = 0; Shown& shown : shown_) {
    if (!shown.is_found) continue;
    if (std::exchange(scene, shown.card.scene) != shown.card.scene) {
      gap();
      text(capitalised(scene), colour::text, fonts.heading);
      ImGui::SameLine(0, spacing);
      fitted_text(type_of(find_preset(scene)->settings).summary, colour::faint);
      column = 0;
    }
    if (column++ % columns > 0) ImGui::SameLine(0, spacing);
    if (draw_card(shown, width, is_open_now(shown.card, controls))) open(shown.card, controls);
  }
  if (scene.empty()) text("No preset has those words.", colour::faint);
}

bool Gallery::draw_card(Shown& shown, float width, bool is_current) {
  ImGui::PushID(&shown);
  const bool pressed = ImGui::InvisibleButton("card", {width, std::ceil(width * 9 / 16)});
  ImGui::PopID();
  if (!ImGui::IsItemVisible()) return pressed;
  if (!shown.texture && !shown.card.picture().empty()) shown.texture = texture_of(shown.card);

  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  ImDrawList& paint = *ImGui::GetWindowDrawList();
  if (shown.texture)
    paint.AddImageRounded(texture_id(shown.texture->name()), low, high, {0, 0}, {1, 1},
                          IM_COL32_WHITE, px(6));
  const bool is_lit = is_current || ImGui::IsItemHovered();
  paint.AddRect(low, high,
                is_current ? colour::accent
                : is_lit   ? colour::text
                           : colour::outline,
                px(6), 0, px(is_lit ? 2 : 1));
  paint_tag(paint, Label("{}", shown.card.name).c_str(), {low.x + px(5), high.y - px(5)}, {0, 1},
            is_current ? colour::accent : colour::text);
  tooltip(shown.card.description);
  return pressed;
}

void Gallery::open(const Card& card, Controls& controls) {
  card.example != nullptr ? controls.kernel.open(*card.example, controls)
                          : controls.documents.open_preset(*card.preset);
  close();
}

}  // namespace spindrift::ui
