#include "ui/timeline.h"

#include "ui/timing_strip.h"
#include "ui/widgets.h"

namespace spindrift::ui {
namespace {

constexpr std::size_t most_lanes = 5;  // The rest scroll.

float heading_width() { return px(236); }

}  // namespace

void paint_key(ImVec2 centre, ImU32 tint, bool filled) {
  ImDrawList& paint = *ImGui::GetWindowDrawList();
  filled ? paint.AddNgonFilled(centre, px(5.5F), tint, 4)
         : paint.AddNgon(centre, px(4.5F), tint, 4, px(1.2F));
}

float Timeline::height_for(const Settings& settings) {
  if (!settings.is_keyed()) return 0;
  const auto lanes = static_cast<float>(std::min(settings.animation().tracks.size(), most_lanes));
  return (lanes + 1) * ImGui::GetFrameHeightWithSpacing() + 2 * ImGui::GetStyle().WindowPadding.y +
         panel_margin();
}

float Timeline::x_at(double seconds) const {
  return left_ + width_ * static_cast<float>(seconds / span_);
}

double Timeline::frame_under_mouse() const {
  const double share = std::clamp((ImGui::GetIO().MousePos.x - left_) / width_, 0.0F, 1.0F);
  return std::min(std::round(share * span_ * 60) / 60, Animation::longest);
}

void Timeline::draw(Controls& controls, float left_edge) {
  if (!controls.settings().is_keyed()) return;
  const float margin = panel_margin();
  const float width = std::max(ImGui::GetIO().DisplaySize.x - left_edge - 2 * margin, px(360));
  begin_fixed_window("timeline", {left_edge + margin, above_timing_strip()},
                     {width, height_for(controls.settings()) - margin}, {0, 1});
  left_ = ImGui::GetCursorScreenPos().x + heading_width();
  width_ = free_width() - heading_width() - px(16);
  const double position = controls.playback.position();
  if (!ImGui::IsAnyItemActive()) {
    const Animation& animation = controls.settings().animation();
    span_ = std::ceil(std::max({animation.length() * 1.2, animation.loop,
                                controls.playback.paused() ? position * 1.1 : 0, 4.0}));
  }
  const float top = ImGui::GetCursorScreenPos().y;
  draw_ruler(controls);

  ImGui::BeginChild("lanes");
  // A change replaces the settings, so it waits until all have been drawn.
  for (const auto& [key, track] : controls.settings().animation().tracks) {
    const Parameter* parameter = controls.settings().find(key);
    if (parameter == nullptr) continue;
    ImGui::PushID(key.c_str());
    draw_heading(*parameter, track, controls);
    draw_lane(*parameter, track, controls);
    ImGui::PopID();
  }
  ImDrawList& paint = *ImGui::GetWindowDrawList();
  paint.PushClipRectFullScreen();
  const float x = std::round(x_at(std::min(position, span_)));
  paint.AddLine({x, top}, {x, ImGui::GetWindowPos().y + ImGui::GetWindowHeight()}, colour::accent,
                px(1.5F));
  paint.PopClipRect();
  ImGui::EndChild();
  ImGui::End();
  if (change_) std::exchange(change_, nullptr)();
}

void Timeline::draw_ruler(Controls& controls) {
  const double loop = controls.settings().animation().loop;
  ImGui::AlignTextToFramePadding();
  text(Label("{:.2f} s", controls.playback.position()));
  ImGui::SameLine(ImGui::GetStyle().WindowPadding.x + heading_width() - px(92));
  if (toggle_button("Loop", loop > 0, px(80))) controls.keyframes.toggle_loop();
  tooltip("Repeat the keys once the last has been reached");
  ImGui::SameLine();
  const ImVec2 low(left_, ImGui::GetCursorScreenPos().y);
  ImGui::SetCursorScreenPos({low.x - px(6), low.y});
  ImGui::InvisibleButton("ruler", {width_ + px(6), ImGui::GetFrameHeight()});
  tooltip("Click or drag to go to a moment");
  if (ImGui::IsItemActive()) scrub(controls);

  ImDrawList& paint = *ImGui::GetWindowDrawList();
  const float bottom = low.y + ImGui::GetFrameHeight();
  if (loop > 0)
    paint.AddRectFilled({low.x, bottom - px(3)}, {x_at(loop), bottom}, colour::selected);
  const double step = round_up(span_ * px(56) / width_);
  for (int tick = 0; tick * step < span_ - step / 2; ++tick) {
    const float x = std::round(x_at(tick * step));
    paint.AddLine({x, bottom - px(8)}, {x, bottom}, colour::faint);
    paint.AddText({x + px(4), low.y + px(2)}, colour::faint, Label("{:g}", tick * step).c_str());
  }
}

void Timeline::scrub(Controls& controls) const {
  const double time = frame_under_mouse();
  if (time == controls.playback.position() && controls.playback.paused()) return;
  const double loop = controls.settings().animation().loop;
  controls.playback.seek(loop > 0 ? std::min(time, loop) : time);
}

void Timeline::draw_heading(const Parameter& parameter, const Track& track, Controls& controls) {
  const float side = ImGui::GetFrameHeight();
  ImGui::AlignTextToFramePadding();
  fitted_text(parameter.key, colour::label, heading_width() - px(98));
  ImGui::SameLine(heading_width() - px(92));
  if (toggle_button(track.is_linear() ? "linear###way" : "smooth###way", false, px(80) - side))
    change_ = [&] {
      controls.keyframes.change(parameter, [](Track& own) { own.set_linear(!own.is_linear()); });
    };
  tooltip("How it moves between its keys");
  ImGui::SameLine(0, 0);
  if (icon_button(icon::remove, colour::faint))
    change_ = [&] { controls.keyframes.change(parameter, [](Track& own) { own = {}; }); };
  tooltip("Remove all its keys");
  ImGui::SameLine();
}

void Timeline::draw_lane(const Parameter& parameter, const Track& track, Controls& controls) {
  const float side = ImGui::GetFrameHeight();
  const float middle = std::round(ImGui::GetCursorScreenPos().y + side / 2);
  ImGui::SetCursorScreenPos({left_ - px(6), ImGui::GetCursorScreenPos().y});
  ImGui::InvisibleButton("lane", {width_ + px(6), side});
  ImDrawList& paint = *ImGui::GetWindowDrawList();
  paint.AddLine({left_, middle}, {left_ + width_, middle}, colour::outline);
  paint.AddLine({x_at(track.keys().front().seconds), middle},
                {x_at(track.keys().back().seconds), middle}, colour::faint);

  const Keyframe* hovered = nullptr;
  for (const Keyframe& key : track.keys()) {
    if (ImGui::IsItemHovered() && std::abs(ImGui::GetIO().MousePos.x - x_at(key.seconds)) < px(6))
      hovered = &key;
    paint_key({std::round(x_at(key.seconds)), middle},
              hovered == &key ? colour::text : colour::caution, true);
  }
  if (hovered != nullptr) {
    tooltip(Label("{} at {:.2f} s", parameter.format(hovered->value), hovered->seconds),
            "Click to go there, drag to move it, or right-click to remove it.");
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
      change_ = [&, at = hovered->seconds] {
        controls.keyframes.change(parameter, [&](Track& own) { own.remove(at); });
      };
    }
  }
  if (ImGui::IsItemActivated()) {
    held_ = hovered != nullptr ? std::optional(hovered->seconds) : std::nullopt;
    if (held_) controls.playback.seek(*held_);
  }
  if (!ImGui::IsItemActive()) return;
  if (!held_) return scrub(controls);
  const double to = frame_under_mouse();
  if (!ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(3)) || track.key_at(to) != nullptr) return;
  change_ = [&, from = std::exchange(*held_, to), to] {
    controls.keyframes.change(parameter, [&](Track& own) { own.move(from, to); });
  };
}

}  // namespace spindrift::ui
