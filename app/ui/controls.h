// Everything that a button or a key can do. The lab holds the simulation; this only asks it.
#pragma once

#include <future>
#include <list>

#include "params/undo.h"
#include "scenes/catalog.h"
#include "timing/limit.h"
#include "ui/app.h"
#include "ui/compare_dialog.h"
#include "ui/export_dialog.h"
#include "ui/file_dialog.h"
#include "ui/live_kernel.h"
#include "ui/notices.h"

namespace spindrift {
class NoiseScene;
class ParticleScene;
}  // namespace spindrift

namespace spindrift::ui {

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
  LiveKernel kernel;
  struct {
    bool panels = true, timings = false, shortcuts = false;
  } view;

  // The preset or file that the settings came from, and how they were then.
  struct Source {
    std::string name;
    Settings settings;
    bool operator==(const Source&) const = default;
  };
  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] const Settings& settings() const { return lab.wanted().settings; }

  // Each is null unless such a scene is running.
  [[nodiscard]] NoiseScene* noise_scene() const;
  [[nodiscard]] ParticleScene* particle_scene() const;

  // Medians over few enough frames to follow a slider.
  [[nodiscard]] FrameTimes typical_frame() const { return loop.recent().medians(31); }
  [[nodiscard]] Limit limit() const { return Limit(typical_frame(), window.refresh_ms()); }

  // In a notice, and on standard error.
  void complain(const std::string& error);
  // Turns an error into a notice. Returns whether the action succeeded.
  bool attempt(const std::function<void()>& action);

  void navigate(const Gesture& gesture);
  void open_preset(const Preset& preset);
  // A scene or a kernel.
  void open_file(const Path& path);
  void choose_file_to_open();
  void choose_file_to_save();
  void choose_export() { export_dialog.show(*this); }
  void fit_levels();

  // Call when the mouse is at rest, so that a whole drag is one step of undo.
  void settle();
  [[nodiscard]] bool can_undo() const { return history_.can_undo(); }
  [[nodiscard]] bool can_redo() const { return history_.can_redo(); }
  void undo();
  void redo();

  [[nodiscard]] bool paused() const { return paused_; }
  void toggle_pause();
  void single_step();
  void toggle_vsync();
  void toggle_panels();
  void toggle_recording();
  void take_screenshot();

  // How far the next frame advances.
  SimTime next_step();
  // Call whenever the lab may have withdrawn a request, before the panels are next drawn.
  void follow_lab();
  // Reports what has finished or failed in the meantime.
  void after_frame();
  void finish_screenshots();
  [[nodiscard]] bool recording_failed() const { return recording_failed_; }

 private:
  struct Snapshot {
    Source source;
    Settings settings;
    bool operator==(const Snapshot&) const = default;
  };

  [[nodiscard]] Snapshot snapshot() const;
  void commit();
  void load(Source source);
  void restore(const Snapshot& snapshot);
  void save_file(const Path& path);
  void fit_levels_once_measured();

  bool lighten_presets_, fixed_steps_;
  Source source_;
  UndoHistory<Snapshot> history_;
  std::optional<Settings> committed_;  // Saves a steady frame from making a snapshot.
  Clock::time_point last_scroll_, last_step_ = Clock::now();
  bool paused_ = false, stepping_ = false, fitting_ = false, recording_failed_ = false;
  std::list<std::future<Path>> screenshots_;
};

}  // namespace spindrift::ui
