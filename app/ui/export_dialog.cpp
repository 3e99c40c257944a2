#include "ui/export_dialog.h"

#include <algorithm>

#include "core/text.h"
#include "ui/controls.h"
#include "ui/imgui_versions.h"
#include "ui/timeline.h"
#include "ui/timing_strip.h"

namespace spindrift::ui {

ExportDialog::ExportDialog() {
  for (const ExportForm& form : export_forms()) options_.emplace_back(form.schema);
}

void ExportDialog::show(Controls& controls) {
  if (is_exporting()) return controls.notices.say("Wait for this export to finish, or cancel it");
  open_ = controls.lab.is_running();
  if (open_) controls.playback.hold_still();
}

void ExportDialog::cancel(Controls& controls) {
  starting_ = false;
  running_.reset();
  controls.notices.say("The export was cancelled");
}

void ExportDialog::draw(Controls& controls, const Fonts& fonts) {
  if (begin_dialog("export", open_, px(360))) {
    if (open_) draw_options(controls, fonts);
    end_dialog(open_);
  }
  if (is_exporting()) draw_progress(controls);
}

void ExportDialog::advance(Controls& controls) {
  const std::shared_ptr<ExportTask> task = running_;
  if (!task) return;
  bool done = false;
  // As much as fits beside a frame of the window's own.
  const auto work = [&] {
    const auto until = Clock::now() + std::chrono::milliseconds(10);
    for (double before = -1; !done && task->progress() > before && Clock::now() < until;) {
      before = task->progress();
      done = task->advance();
    }
  };
  const bool going = controls.attempt([&] { task->draws() ? controls.lab.run(work) : work(); });
  if (task != running_) return;
  progress_ = task->progress();
  if (done) {
    if (const auto warning = task->warning()) controls.notices.warn(*warning);
    controls.notices.say("Exported " + printable(path_.string()));
  }
  if (done || !going) running_.reset();
}

void ExportDialog::draw_tabs(const Controls& controls) {
  const std::span<const ExportForm> forms = export_forms();
  const auto is_offered = [&](const ExportForm& form) { return form.is_offered(controls); };
  if (!is_offered(forms[form_])) form_ = std::ranges::find_if(forms, is_offered) - forms.begin();

  const float width = share_of(free_width(), std::ranges::count_if(forms, is_offered));
  for (std::size_t i = 0; i < forms.size(); ++i) {
    if (!is_offered(forms[i])) continue;
    if (toggle_button(forms[i].name, i == form_, width)) form_ = i;
    join_buttons();
  }
  ImGui::NewLine();
}

void ExportDialog::draw_options(Controls& controls, const Fonts& fonts) {
  text("Export", colour::text, fonts.title);
  ImGui::Spacing();
  draw_tabs(controls);
  gap();
  Settings& options = options_.at(form_);
  const std::vector<bool> relevant = options.inspect().relevant;
  for (std::size_t i = 0; i < relevant.size(); ++i) {
    if (!relevant[i]) continue;
    const auto edited =
        editor_.row(options.schema().parameters[i], options[i], options[i], controls.notices);
    if (edited) options.set(i, *edited);
  }
  ImGui::Spacing();
  wrapped_text(export_forms()[form_].summary(options, controls), colour::faint);
  ImGui::Spacing();

  const float width = share_of(free_width(), 2);
  if (toggle_button("Cancel", false, width)) close();
  join_buttons();
  const bool entered = key_pressed(ImGuiKey_Enter);
  if (toggle_button("Choose a file…", true, width) || (entered && !ImGui::GetIO().WantTextInput)) {
    choose_file(controls);
  }
}

void ExportDialog::choose_file(Controls& controls) {
  close();
  const ExportForm& form = export_forms()[form_];
  const auto chosen = [this, &form, &controls](const Path& path) {
    path_ = path;
    progress_ = 0;
    starting_ = true;
    controls.between_frames(
        [this, &form, &controls, options = options_.at(form_)] { start(form, options, controls); });
  };
  const std::string_view ending = form.ending(options_.at(form_));
  const Path name = Path(controls.documents.source().name).stem().concat(ending);
  controls.file_dialog.show({"Export", "Export", ending.substr(ending.rfind('.')), true}, name,
                            chosen);
}

void ExportDialog::start(const ExportForm& form, const Settings& options, Controls& controls) {
  std::unique_ptr<ExportTask> task;
  if (starting_ && form.is_offered(controls))
    controls.attempt([&] { task = form.start(options, path_, controls); });
  if (!std::exchange(starting_, false) || !task) return;
  running_ = std::move(task);
  controls.loop.note("export");
}

void ExportDialog::draw_progress(Controls& controls) {
  const ImVec2 corner(ImGui::GetIO().DisplaySize.x - panel_margin(),
                      above_timing_strip() - Timeline::height_for(controls.settings()));
  begin_fixed_window("exporting", corner, {px(312), 0}, {1, 1});
  fitted_text(Label("Exporting {}", path_.filename().string()), colour::text);
  if (progress_bar(progress_, Label("{:.0f}%", 100 * progress_))) cancel(controls);
  ImGui::End();
}

}  // namespace spindrift::ui
