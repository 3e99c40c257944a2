#include "ui/controls.h"

#include "core/text.h"
#include "lab/recent_files.h"

namespace spindrift::ui {

std::string full_name(const Path& path) {
  return printable(std::filesystem::absolute(path).string());
}

Controls::Controls(Window& main_window, Lab& running_lab, FrameLoop& frame_loop, const Start& start)
    : window(main_window),
      lab(running_lab),
      loop(frame_loop),
      kernel(settings().kernel().file),
      documents(*this, start.scene),
      playback(*this, start.frames.has_value()) {
  if (start.frames) return;
  if (find_preset(start.scene) == nullptr) add_recent_file(start.scene);
  if (!kernel.path().empty() && kernel.example() == nullptr) add_recent_file(kernel.path());
}

void Controls::complain(const std::string& error) {
  print_message("spindrift: {}\n", error);
  notices.complain(error);
}

bool Controls::attempt(const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const Error& error) {
    complain(error.what());
    return false;
  }
}

void Controls::toggle_vsync() {
  window.set_vsync(!window.vsync());
  loop.note(window.vsync() ? "vsync=on" : "vsync=off");
}

void Controls::toggle_panels() {
  view.panels = !view.panels;
  loop.note(view.panels ? "panels=on" : "panels=off");
  if (!view.panels) notices.say("Press H to bring the panels back");
}

void Controls::start_search() {
  if (!view.panels) toggle_panels();
  parameter_search.focus();
}

void Controls::do_what_waited() {
  for (const std::function<void()>& action : std::exchange(waiting_, {})) action();
}

void Controls::follow_lab() {
  for (const std::string& warning : lab.take_warnings()) complain(warning);
  const std::optional<std::string> refusal = lab.take_refusal();
  if (refusal) complain(*refusal);
  documents.follow_lab(refusal.has_value());
  kernel.follow(*this, refusal);
}

void Controls::before_frame() {
  if (!lab.wanted().reduction.measured && lab.is_settled()) {
    const std::string changed = lab.fit();
    if (loop.frames() > 0) loop.note(changed);
    loop.skip_gap();
  }
  levels.before_frame();
}

void Controls::after_frame() {
  follow_lab();
  levels.after_frame();
  gauges.after_frame();
  export_dialog.advance(*this);
  captures.after_frame();
}

std::expected<void, std::string> Controls::finish() {
  const bool recorded = captures.finish();
  documents.finish(playback.has_fixed_steps(), quit_dialog.is_done());
  if (export_dialog.is_exporting())
    return std::unexpected("an export was stopped before it had finished");
  if (!recorded) return std::unexpected("the recording is incomplete");
  return {};
}

}  // namespace spindrift::ui
