#include "ui/quit_dialog.h"

#include "ui/controls.h"
#include "ui/widgets.h"

#include <GLFW/glfw3.h>  // After gl/api.h, which must be the first to declare OpenGL.

namespace spindrift::ui {

void QuitDialog::show(Controls& controls) {
  controls.file_dialog.close();
  controls.export_dialog.close();
  controls.compare_dialog.close();
  open_ = true;
  advance(controls);
  if (!done_ && controls.window.picture_size().x == 0) glfwRestoreWindow(controls.window.handle());
}

void QuitDialog::close() {
  open_ = false;
  discarded_.clear();
}

void QuitDialog::advance(Controls& controls) {
  if (!open_ || controls.export_dialog.is_exporting()) return;
  const auto is_in_question = [&](const Document& document) {
    return document.is_unsaved() && !discarded_.contains(&document.settings.schema());
  };
  if (is_in_question(controls.documents.document())) return;
  // Each is put on screen, so that the user sees what the question is about.
  for (const Document* other : controls.documents.workspace().unsaved()) {
    if (is_in_question(*other)) return controls.documents.return_to(*other);
  }
  done_ = true;
}

void QuitDialog::discard(const Controls& controls) {
  discarded_.insert(&controls.settings().schema());
}

void QuitDialog::press(KeyPress key, Controls& controls) {
  if (!open_ || key.repeat || controls.file_dialog.is_open()) return;
  if (key.code == GLFW_KEY_ESCAPE) return close();
  if (key.code == GLFW_KEY_D) {
    controls.export_dialog.is_exporting() ? controls.export_dialog.cancel(controls)
                                          : discard(controls);
  }
  const bool entered = key.code == GLFW_KEY_ENTER || key.code == GLFW_KEY_KP_ENTER;
  if (entered && !controls.export_dialog.is_exporting()) controls.documents.choose_file_to_save();
}

void QuitDialog::draw(Controls& controls, const Fonts& fonts) {
  const bool asking = open_ && !done_ && !controls.file_dialog.is_open();
  if (!begin_dialog("quit", asking, px(400))) return;
  if (asking) {
    controls.export_dialog.is_exporting() ? draw_export(controls, fonts)
                                          : draw_question(controls, fonts);
  }
  end_dialog(asking);
}

void QuitDialog::draw_export(Controls& controls, const Fonts& fonts) {
  text("An export is still running", colour::text, fonts.title);
  ImGui::Spacing();
  wrapped_text("Spindrift will quit when it has finished.", colour::label);
  gap();
  const float width = share_of(free_width(), 2);
  if (toggle_button("Drop the export", false, width)) controls.export_dialog.cancel(controls);
  tooltip("Quit now, without its file", "D");
  join_buttons();
  if (toggle_button("Do not quit", false, width)) close();
}

void QuitDialog::draw_question(Controls& controls, const Fonts& fonts) {
  text("Save this scene?", colour::text, fonts.title);
  ImGui::Spacing();
  wrapped_text(Label("Your changes to {} have not been saved.",
                     Path(controls.documents.source().name).stem().string()),
               colour::label);
  gap();
  const float width = share_of(free_width(), 3);
  if (toggle_button("Don't save", false, width)) discard(controls);
  tooltip("Next time, Ctrl+Shift+O still reopens the last scene.", "D");
  join_buttons();
  if (toggle_button("Cancel", false, width)) close();
  join_buttons();
  if (toggle_button("Save…", true, width)) controls.documents.choose_file_to_save();
}

}  // namespace spindrift::ui
