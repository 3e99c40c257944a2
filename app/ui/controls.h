// Everything that a button or a key can reach. The lab holds the simulation; these only ask it.
#pragma once

#include "timing/limit.h"
#include "ui/app.h"
#include "ui/captures.h"
#include "ui/compare_dialog.h"
#include "ui/documents.h"
#include "ui/export_dialog.h"
#include "ui/file_dialog.h"
#include "ui/gallery.h"
#include "ui/gauges.h"
#include "ui/keyframes.h"
#include "ui/levels.h"
#include "ui/live_kernel.h"
#include "ui/notices.h"
#include "ui/playback.h"
#include "ui/quit_dialog.h"

namespace spindrift::ui {

// For a notice.
std::string full_name(const Path& path);

// The panels are also drawn while another thread has the scene. So what they call must leave
// `lab.scene()` and `lab.backend()` alone, or go through `between_frames`.
class Controls {
 public:
  Controls(Window& main_window, Lab& running_lab, FrameLoop& frame_loop, const Start& start);

  Window& window;
  Lab& lab;
  FrameLoop& loop;
  Notices notices;
  FileDialog file_dialog;
  ExportDialog export_dialog;
  CompareDialog compare_dialog;
  QuitDialog quit_dialog;
  Gallery gallery;
  SearchField parameter_search;
  LiveKernel kernel;
  Documents documents;
  Playback playback;
  Keyframes keyframes{*this};
  Captures captures{*this};
  Levels levels{*this};
  Gauges gauges{*this};
  struct {
    bool panels = true, timings = false, shortcuts = false;
  } view;

  [[nodiscard]] const Settings& settings() const { return lab.wanted().settings; }
  // Medians over few enough frames to follow a slider.
  [[nodiscard]] FrameTimes typical_frame() const { return loop.recent().medians(31); }
  [[nodiscard]] Limit limit() const { return Limit(typical_frame(), window.refresh_ms()); }

  // In a notice, and on standard error.
  void complain(const std::string& error);
  // Turns an error into a notice. Returns whether the action succeeded.
  bool attempt(const std::function<void()>& action);
  // Keeps the action until the scene is at rest.
  void between_frames(std::function<void()> action) { waiting_.push_back(std::move(action)); }

  void quit() {
    gallery.close();
    quit_dialog.show(*this);
  }
  void toggle_vsync();
  void toggle_panels();
  void start_search();

  // The rest are for the loop, with the scene at rest.
  void do_what_waited();
  // Call whenever the lab may have withdrawn a request, before the panels are next drawn.
  void follow_lab();
  // It sizes a preset that has just begun to run.
  void before_frame();
  // Reports what has finished or failed in the meantime.
  void after_frame();
  // Call last. It keeps what is unsaved, and returns what is left incomplete.
  std::expected<void, std::string> finish();

 private:
  std::vector<std::function<void()>> waiting_;
};

}  // namespace spindrift::ui
