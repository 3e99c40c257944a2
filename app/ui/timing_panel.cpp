#include "ui/timing_panel.h"

#include <cmath>

#include "core/system.h"
#include "ui/commands.h"
#include "ui/stages.h"
#include "ui/timeline.h"
#include "ui/timing_strip.h"

namespace spindrift::ui {
namespace {

Label bytes_text(std::uint64_t bytes) {
  const double mebibytes = static_cast<double>(bytes) / (1 << 20);
  if (mebibytes >= 1024) return Label("{:.1f} GiB", mebibytes / 1024);
  return Label("{:.{}f} MiB", mebibytes, mebibytes < 10 ? 1 : 0);
}

Label rate_text(double a_second) {
  std::size_t power = 0;
  constexpr std::array suffixes{"", "K", "M", "G", "T"};
  for (; a_second >= 1000 && power + 1 < suffixes.size(); ++power) a_second /= 1024;
  return Label("{:.{}f}{}/s", a_second, a_second < 10 ? 1 : 0, suffixes.at(power));
}

void heading(std::string_view words, const Fonts& fonts) {
  gap();
  ImGui::Separator();
  gap();
  text(words, colour::text, fonts.heading);
}

// Three to a row, each over its name.
void figure(int index, std::string_view value, std::string_view name, std::string_view help,
            const Fonts& fonts) {
  if (index % 3 != 0)
    ImGui::SameLine(ImGui::GetStyle().WindowPadding.x + px(98) * static_cast<float>(index % 3));
  ImGui::BeginGroup();
  text(value, colour::text, fonts.heading);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(5));
  text(name, colour::faint);
  ImGui::EndGroup();
  tooltip(help);
}

void draw_limit(const Controls& controls, const Fonts& fonts) {
  const Limit limit = controls.limit();
  text(limit.in_words(), colour::accent, fonts.heading);
  const char* verb = limit.kind == Limit::Kind::vsync ? "spent waiting" : "spent on that";
  // Room for three lines keeps what is below from jumping.
  const float below = ImGui::GetCursorPosY() + 3 * ImGui::GetTextLineHeight();
  wrapped_text(Label("{} of {} ms are {}. {}", ms_text(limit.ms),
                     ms_text(controls.typical_frame().frame_ms), verb, limit.advice()),
               colour::label);
  ImGui::SetCursorPosY(below);
  gap();
}

}  // namespace

float TimingPanel::draw(Controls& controls, const Fonts& fonts) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const bool shown =
      controls.view.timings && controls.view.panels && controls.loop.recent().size() > 0;
  controls.loop.time_kernels(shown);
  if (!shown) return screen.x;
  if (Clock::now() - refreshed_ > std::chrono::milliseconds(500)) refresh(controls);

  const float width = px(312);
  const ImVec2 corner(screen.x - panel_margin() - width, panel_margin());
  const float tallest =
      std::max(above_timing_strip() - Timeline::height_for(controls.settings()) - corner.y, px(40));
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, tallest});
  begin_fixed_window("timings", corner, {width, 0});
  text("Timings", colour::text, fonts.title);
  align_right(px(84 + 3) + ImGui::GetFrameHeight());
  bind_to_item(CommandId::compare, toggle_button("Compare", true, px(84)), controls);
  join_buttons();
  bind_to_item(CommandId::timings, icon_button(icon::close), controls);
  gap();
  draw_limit(controls, fonts);
  draw_figures(fonts);
  draw_histogram();
  draw_kernels(controls, fonts);
  draw_memory(fonts);
  ImGui::End();
  return corner.x;
}

void TimingPanel::refresh(Controls& controls) {
  refreshed_ = Clock::now();
  const RecentFrames& recent = controls.loop.recent();
  const std::span<double> frame_ms = recent.newest(&FrameTimes::frame_ms, recent.since_event());
  histogram_.emplace(frame_ms);
  ticks_ = histogram_->scale.ticks(0.17);
  statistics_.emplace(frame_ms);
  controls.between_frames([this, &controls] { ask_device(controls); });
}

void TimingPanel::ask_device(Controls& controls) {
  const Backend& backend = controls.lab.backend();
  memory_ = {.state = backend.memory_in_use(), .free = 0, .process = resident_memory()};
  try {
    controls.loop.take_kernel_times(kernels_);
    memory_.free = backend.free_memory();
  } catch (const Error&) {
    // The next frame finds the device lost, and says so.
  }
  for (const SharedBuffer* buffer : controls.lab.scene().shared_buffers())
    memory_.shared += buffer->bytes();
}

void TimingPanel::draw_figures(const Fonts& fonts) const {
  const FrameStatistics& all = *statistics_;
  const auto fps = [](double value) { return Label("{:.{}f} fps", value, value < 100 ? 1 : 0); };
  const auto ms = [](double value) { return Label("{} ms", ms_text(value)); };
  figure(0, fps(all.average_fps), "average", "1000 over the mean frame time", fonts);
  figure(1, ms(all.median_ms.value), "median", "Half of the frames took longer", fonts);
  figure(2, ms(all.p99_ms), "p99", "One frame in a hundred took longer", fonts);
  figure(3, fps(all.low_1_percent_fps), "1% low", "The rate of the slowest frame in a hundred",
         fonts);
  figure(4, fps(all.low_01_percent_fps), "0.1% low", "The rate of the slowest frame in a thousand",
         fonts);
  figure(5, Label("{}", all.stutters), "stutters", "Frames that took over twice the median", fonts);
  gap();
}

void TimingPanel::draw_histogram() const {
  const BarChart chart(px(72));
  tooltip("How many frames took each time, in milliseconds.",
          "Bars go by the square root, so that one slow frame still shows.");
  chart.draw_bars(std::span<const double>(histogram_->heights));
  for (const double ms : ticks_)
    chart.caption(Label("{:g}", ms), static_cast<float>(histogram_->scale.place(ms)),
                  colour::label);
  const bool all = statistics_->frames < RecentFrames::capacity;
  text(all ? "Frames since the last change" : "The most recent frames", colour::faint);
  right_text(Label("{}", statistics_->frames), colour::faint);
}

void TimingPanel::draw_kernels(const Controls& controls, const Fonts& fonts) const {
  heading("Kernels", fonts);
  const std::string_view items = type_of(controls.lab.running().settings).item_name;
  const auto count = static_cast<double>(controls.lab.status().items);
  for (const KernelTime& kernel : kernels_) {
    ImGui::BeginGroup();
    fitted_text(kernel.path.substr(0, kernel.path.rfind('.')), colour::label, px(140));
    right_text(Label("{:.3f} ms", kernel.ms), colour::text, px(72));
    right_text(rate_text(count * 1000 / std::max(kernel.ms, 1e-6)), colour::label);
    ImGui::EndGroup();
    tooltip(Label("{:.3g} launches a frame", kernel.launches),
            Label("The rate is the frame's {} over this kernel's time.", items));
  }
}

void TimingPanel::draw_memory(const Fonts& fonts) const {
  heading("Memory", fonts);
  const auto row = [](std::string_view name, std::uint64_t bytes) {
    text(name, colour::label);
    right_text(bytes_text(bytes), colour::text);
  };
  row("The backend's own buffers", memory_.state);
  row("Buffers that OpenGL draws", memory_.shared);
  row("Free on the device", memory_.free);
  row("This process, on the host", memory_.process);
}

}  // namespace spindrift::ui
