#include "ui/compare_dialog.h"

#include <algorithm>
#include <cmath>

#include "timing/comparison/runner.h"
#include "timing/limit.h"
#include "ui/controls.h"
#include "ui/stages.h"

namespace spindrift::ui {
namespace {

// Returns whether it was too long to draw to scale.
bool draw_bar(const FrameTimes& times, double full_ms, float width) {
  ImGui::Dummy({width, ImGui::GetFrameHeight()});
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  // A bar that is too long keeps its proportions, and ends in an arrow.
  const bool cut = times.frame_ms > full_ms;
  const float length = width - px(12);
  const auto x_of = [&](double ms) {
    const double share = std::min(ms / std::max(full_ms, times.frame_ms), 1.0);
    return std::round(low.x + length * static_cast<float>(share));
  };
  ImDrawList& paint = *ImGui::GetWindowDrawList();
  stack_stages(times, [&](double from, double to, ImU32 tint) {
    paint.AddRectFilled({x_of(from), low.y + px(3)}, {x_of(to), high.y - px(3)}, tint);
  });
  if (cut) {
    paint.AddTriangleFilled({high.x - px(9), low.y + px(3)}, {high.x, (low.y + high.y) / 2},
                            {high.x - px(9), high.y - px(3)}, colour::label);
  }
  return cut;
}

// Returns whether the user chose it.
bool draw_entry(const Entry& entry, double full_ms, bool current, const Fonts& fonts) {
  ImGui::BeginDisabled(!entry.timed());
  const bool chosen = toggle_button(label_of(entry.backend.kind), current, px(68));
  ImGui::EndDisabled();
  ImGui::SameLine(0, px(8));
  ImGui::BeginGroup();
  const float width = free_width();
  if (!entry.timed()) {
    ImGui::AlignTextToFramePadding();
    wrapped_text(entry.failure,
                 entry.agreement == Agreement::different ? colour::alert : colour::faint, width);
    ImGui::EndGroup();
    return false;
  }

  const FrameTimes times = entry.typical();
  const bool cut = draw_bar(times, full_ms, width - px(80));
  tooltip(entry.backend.device,
          Label("Compute {} ms, transfer {}, drawing {}.\nIt took {:.0f} ms to compile and {:.0f} "
                "to warm up.{}",
                ms_text(times.compute_ms), ms_text(times.transfer_ms()), ms_text(times.render_ms),
                entry.compile_ms, entry.warm_up_ms,
                cut ? "\nIts bar is too long to draw to scale." : ""));
  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  ImGui::PushFont(fonts.heading);
  right_text(Label("{} ms", ms_text(times.frame_ms)), colour::text);
  ImGui::PopFont();

  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(5));
  const std::string remark = entry.remark();
  fitted_text(Label("{} transfer · limit: {}{}{}", name_of(entry.backend.transfer),
                    Limit(times).name(), remark.empty() ? "" : " · ", remark),
              colour::faint, width - px(60));
  if (const auto spread = entry.spread()) {
    right_text(Label("±{:.1f}%", *spread * 100), colour::faint);
    tooltip("Half the range of the rounds' frame times");
  }
  ImGui::EndGroup();
  return chosen;
}

void draw_legend() {
  ImGui::AlignTextToFramePadding();
  for (const Stage& stage : stages()) {
    if (stage.ms == &FrameTimes::ui_ms) continue;  // A comparison draws no panels.
    text(stage.name, stage.tint);
    tooltip(stage.help);
    ImGui::SameLine(0, px(14));
  }
  text("rest", colour::faint);
  tooltip("Host work, and waiting between the stages");
}

}  // namespace

void CompareDialog::show(Controls& controls) {
  if (!controls.lab.is_running()) return;
  if (controls.export_dialog.is_exporting())
    return controls.notices.say("Wait for the export to finish, or cancel it");
  close();
  progress_ = std::make_shared<Progress>();
  controls.between_frames([this, &controls, asked = progress_] {
    if (progress_ == asked) start(controls);
  });
}

void CompareDialog::start(Controls& controls) {
  controls.loop.note("compare");
  outcome_ = controls.lab.post(
      [progress = progress_, options = controls.lab.options(),
       workload = Workload{controls.documents.source().name, controls.lab.running().reduced()},
       rules = Rules{.size = controls.lab.canvas().size(), .rounds = 3, .seconds = 2}] {
        ComparisonRunner runner(
            backend_kinds, [&](BackendKind kind) { return open_backend(kind, options); }, rules);
        std::optional<Comparison> comparison =
            runner.run(workload, [&](double done, BackendKind turn) {
              progress->done = done;
              progress->turn = turn;
              return !progress->cancelled;
            });
        if (comparison)
          std::ranges::copy(runner.unavailable(), std::back_inserter(comparison->entries));
        return comparison;
      });
}

void CompareDialog::close() {
  if (progress_) progress_->cancelled = true;
  progress_.reset();
  outcome_ = {};
  comparison_.reset();
}

void CompareDialog::draw(Controls& controls, const Fonts& fonts) {
  if (is_ready(outcome_) && !controls.attempt([&] { comparison_ = outcome_.get(); })) close();
  if (!begin_dialog("compare", is_open(), px(600))) return;
  text("Compare backends", colour::text, fonts.title);
  ImGui::Spacing();
  if (comparison_) {
    draw_results(controls, fonts);
  } else if (is_open()) {
    draw_progress();
  }
  end_dialog(is_open());
}

void CompareDialog::draw_progress() {
  wrapped_text("Each backend runs this scene from its start, in turns. Yours is kept as it is.",
               colour::label);
  ImGui::Spacing();
  if (progress_bar(progress_->done, Label("Timing {}", label_of(progress_->turn)))) close();
}

void CompareDialog::draw_results(Controls& controls, const Fonts& fonts) {
  for (const std::string& verdict : comparison_->verdicts(label_of))
    text(verdict, colour::accent, fonts.heading);
  wrapped_text(
      Label("{}, without panels or vsync. Click a backend to use it.", comparison_->work()),
      colour::label);
  gap();
  const double full_ms = comparison_->full_bar_ms();
  for (const Entry& entry : comparison_->entries) {
    const BackendKind kind = entry.backend.kind;
    if (draw_entry(entry, full_ms, kind == controls.lab.wanted().backend, fonts))
      controls.lab.request(kind);
    gap();
  }
  draw_legend();
  align_right(2 * px(100) + px(3));
  const bool again = toggle_button("Run again", false, px(100));
  join_buttons();
  if (toggle_button("Close", true, px(100))) close();
  if (again) show(controls);
}

}  // namespace spindrift::ui
