// Asks what to export of the noise on screen, and shows how far the export has got.
#pragma once

#include "export/background_export.h"
#include "params/settings.h"
#include "ui/parameter_editor.h"

namespace spindrift::ui {

class Controls;

class ExportDialog {
 public:
  ExportDialog();

  void show(Controls& controls);
  void close() { open_ = false; }
  [[nodiscard]] bool is_open() const { return open_; }

  void draw(Controls& controls, const Fonts& fonts);

 private:
  void draw_options(Controls& controls, const Fonts& fonts);
  void draw_progress();
  void choose_file(Controls& controls, std::string_view extension);

  bool open_ = false;
  Settings options_;
  ParameterEditor editor_;
  std::optional<BackgroundExport> running_;
};

}  // namespace spindrift::ui
