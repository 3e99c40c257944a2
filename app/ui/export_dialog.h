// Asks what to export of the scene on screen, and shows how far the export has got.
#pragma once

#include "ui/export_forms.h"
#include "ui/parameter_editor.h"

namespace spindrift::ui {

class ExportDialog {
 public:
  ExportDialog();

  void show(Controls& controls);
  void close() { open_ = false; }
  [[nodiscard]] bool is_open() const { return open_; }
  [[nodiscard]] bool is_exporting() const { return starting_ || running_ != nullptr; }
  void cancel(Controls& controls);

  void draw(Controls& controls, const Fonts& fonts);
  // Call between frames, since a video draws frames of its own.
  void advance(Controls& controls);

 private:
  void draw_tabs(const Controls& controls);
  void draw_options(Controls& controls, const Fonts& fonts);
  void draw_progress(Controls& controls);
  void choose_file(Controls& controls);
  void start(const ExportForm& form, const Settings& options, Controls& controls);

  bool open_ = false;
  std::size_t form_ = 0;
  std::vector<Settings> options_;  // Of each form.
  ParameterEditor editor_;
  Path path_;
  bool starting_ = false;
  std::shared_ptr<ExportTask> running_;  // A job holds it too, since it may be cancelled meanwhile.
  double progress_ = 0;
};

}  // namespace spindrift::ui
