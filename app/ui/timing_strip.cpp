#include "ui/timing_strip.h"

#include <cmath>

#include "core/text.h"
#include "timing/statistics.h"
#include "ui/commands.h"
#include "ui/stages.h"

namespace spindrift::ui {
namespace {

constexpr float strip_height = 88;

void draw_graph(Controls& controls, ImVec2 size) {
  if (ImGui::InvisibleButton("graph", size)) command(CommandId::timings).run(controls);
  const RecentFrames& recent = controls.loop.recent();
  if (recent.size() == 0) return;
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const float bar = px(3);
  const std::size_t count = std::min(recent.size(), static_cast<std::size_t>(size.x / bar));
  const double top_ms =
      round_up(std::max(1.05 * quantile(recent.newest(&FrameTimes::frame_ms, count), 0.9), 0.1));
  const auto y_of = [&](double ms) {
    return std::round(high.y - size.y * static_cast<float>(std::min(ms / top_ms, 1.0)));
  };

  ImDrawList& paint = *ImGui::GetWindowDrawList();
  paint.AddRectFilled(low, high, IM_COL32(0, 0, 0, 70), px(3));
  std::string_view pointed_at;
  for (std::size_t age = 0; age < count; ++age) {
    const FrameSample& frame = recent.at_age(age);
    const float right = high.x - static_cast<float>(age) * bar;
    stack_stages(frame.times, [&](double from, double to, ImU32 tint) {
      if (y_of(to) < y_of(from))
        paint.AddRectFilled({right - bar + px(1), y_of(to)}, {right, y_of(from)}, tint);
    });
    if (frame.label.event.empty()) continue;
    // A drag changes something in every frame, and gets a line only where it began.
    const bool begins = age + 1 == count || recent.at_age(age + 1).label.event.empty();
    paint.AddRectFilled({right - bar, low.y}, {right - bar + px(1), begins ? high.y : low.y},
                        colour::text);
    paint.AddRectFilled({right - bar, low.y}, {right, low.y + px(3)}, colour::text);
    if (std::abs(ImGui::GetIO().MousePos.x - right) < 2 * bar) pointed_at = frame.label.event;
  }
  const Label scale("{:g} ms · limit: {}", top_ms, controls.limit().name());
  paint_tag(paint, scale.c_str(), low, {0, 0}, colour::label);

  if (!pointed_at.empty()) return tooltip(pointed_at);
  tooltip("Each bar is a frame, newest on the right. White marks a change. Click for statistics.",
          "Grey is the rest of the frame: host work, presenting, and waiting for the display.");
}

void draw_legend(const FrameTimes& typical, float width) {
  const float left = ImGui::GetCursorScreenPos().x;
  const float y = ImGui::GetCursorScreenPos().y;
  float x = 0;
  for (const Stage& stage : stages()) {
    // A fixed room for each figure keeps the row from jittering.
    const float room = ImGui::CalcTextSize(stage.name).x + px(44);
    if (x + room - px(8) > width) break;
    ImGui::SetCursorScreenPos({left + x, y});
    ImGui::BeginGroup();
    text(stage.name, stage.tint);
    ImGui::SameLine(0, px(5));
    text(ms_text(typical.*stage.ms));
    ImGui::EndGroup();
    tooltip(stage.help, "Milliseconds: the median of the last frames");
    x += room;
  }
}

void draw_summary(Controls& controls, const Fonts& fonts) {
  const double frame_ms = controls.typical_frame().frame_ms;
  text(Label("{} ms", ms_text(frame_ms)), colour::text, fonts.title);
  text(Label("{:.0f} fps", frame_ms > 0 ? 1000 / frame_ms : 0), colour::label);
  const SimulationType& type = type_of(controls.lab.running().settings);
  text(Label("{} {}", rounded_count(controls.lab.status().items), type.item_name), colour::faint);
}

void draw_buttons(Controls& controls, float width) {
  const auto button = [&](CommandId id, const char* glyph, bool on = false) {
    bind_to_item(id, toggle_button(glyph, on, share_of(width, 6)), controls);
    join_buttons();
  };
  button(CommandId::restart, icon::restart);
  button(CommandId::pause, controls.playback.paused() ? icon::play : icon::pause);
  button(CommandId::step, icon::step);
  button(CommandId::screenshot, icon::camera);
  button(CommandId::timings, icon::chart, controls.view.timings);
  button(CommandId::panels, icon::hide);
  ImGui::NewLine();

  const float vsync_width = share_of(width, 2);
  bind_to_item(CommandId::vsync, toggle_button("Vsync", controls.window.vsync(), vsync_width),
               controls);
  join_buttons();

  const Recorder* recorder = controls.loop.recorder();
  const int seconds = recorder != nullptr ? static_cast<int>(recorder->seconds()) : 0;
  const Label label = recorder != nullptr
                          ? Label("{}  {}:{:02}###record", icon::stop, seconds / 60, seconds % 60)
                          : Label("{}  Record###record", icon::dot);
  ImGui::PushStyleColor(ImGuiCol_Button, recorder != nullptr ? colour::recording : colour::control);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, colour::recording);
  const bool pressed = ImGui::Button(label.c_str(), {width - vsync_width - px(3), 0});
  ImGui::PopStyleColor(2);
  bind_to_item(CommandId::record, pressed, controls);
}

}  // namespace

void draw_timing_strip(Controls& controls, const Fonts& fonts, float left_edge) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float margin = panel_margin();
  const float summary_width = px(104);
  const float buttons_width = px(183);
  const float width = std::max(screen.x - left_edge - 2 * margin, px(300));
  begin_fixed_window("timing strip", {left_edge + margin, screen.y - margin},
                     {width, px(strip_height)}, {0, 1});
  const ImVec2 corner = ImGui::GetCursorPos();
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const auto column = [&](float x, float y, auto draw) {
    ImGui::SetCursorPos({corner.x + x, corner.y + y});
    ImGui::BeginGroup();
    draw();
    ImGui::EndGroup();
  };

  column(0, 0, [&] { draw_summary(controls, fonts); });
  const float graph_width = room.x - summary_width - buttons_width - px(14);
  if (graph_width > px(40)) {
    column(summary_width, 0, [&] {
      draw_graph(controls, {graph_width, room.y - ImGui::GetTextLineHeightWithSpacing()});
      draw_legend(controls.typical_frame(), graph_width);
    });
  }
  column(room.x - buttons_width, px(4), [&] { draw_buttons(controls, buttons_width); });
  ImGui::End();
}

float above_timing_strip() {
  return ImGui::GetIO().DisplaySize.y - px(strip_height) - 2 * panel_margin();
}

}  // namespace spindrift::ui
