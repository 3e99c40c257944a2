// Everything that a button or a key can do. The lab holds the simulation; this only asks it.
#pragma once

#include <future>
#include <list>

#include "engine/layered_noise.h"
#include "params/undo.h"
#include "scenes/workspace.h"
#include "timing/limit.h"
#include "ui/app.h"
#include "ui/compare_dialog.h"
#include "ui/export_dialog.h"
#include "ui/file_dialog.h"
#include "ui/live_kernel.h"
#include "ui/notices.h"
#include "ui/quit_dialog.h"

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
  QuitDialog quit_dialog;
  LiveKernel kernel;
  struct {
    bool panels = true, timings = false, shortcuts = false;
  } view;

  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] const Settings& settings() const { return lab.wanted().settings; }
  // The running settings at full size. Those of noise start at the place and moment on screen.
  [[nodiscard]] Settings running_from_here() const;
  [[nodiscard]] Document document() const { return {source_, settings(), lab.wanted().reduction}; }
  [[nodiscard]] const Workspace& workspace() const { return workspace_; }
  [[nodiscard]] const Saturations& saturations() const { return saturations_; }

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
  // Sets a parameter, by its index. A size that was reduced is exact from then on.
  void edit(std::size_t index, const Value& value);
  void open_preset(const Preset& preset);
  void show_scene(const SceneType& type);
  // One of the workspace's.
  void return_to(Document document);
  void reopen_last_scene();
  // A scene or a kernel.
  void open_file(const Path& path);
  void choose_file_to_open();
  void choose_file_to_save();
  void choose_export() { export_dialog.show(*this); }
  void fit_levels();
  void quit() { quit_dialog.show(*this); }

  // Call when the mouse is at rest, so that a whole drag is one step of undo.
  void settle();
  [[nodiscard]] bool can_undo() const { return history_.can_undo(); }
  [[nodiscard]] bool can_redo() const { return history_.can_redo(); }
  void undo();
  void redo();

  [[nodiscard]] bool paused() const { return paused_; }
  void toggle_pause();
  // Pauses, so that all that is saved or exported next is of one place and moment.
  void hold_still();
  void single_step();
  void toggle_vsync();
  void toggle_panels();
  void toggle_recording();
  void take_screenshot();

  // How far the next frame advances.
  SimTime next_step();
  // Call whenever the lab may have withdrawn a request, before the panels are next drawn.
  void follow_lab();
  // Call before each frame. It sizes a preset that has just begun to run.
  void fit_preset();
  // Reports what has finished or failed in the meantime.
  void after_frame();
  // Call last. It keeps what is unsaved, and returns what is left incomplete.
  std::expected<void, std::string> finish();

 private:
  [[nodiscard]] Document document_from_here() const;
  [[nodiscard]] Document snapshot() const;
  void commit();
  // `open` first sets aside the document that is on screen.
  void open(Document next);
  void show(Document next);
  void restore(const Document& snapshot);
  void save_file(const Path& path);
  void fit_levels_once_measured();
  void measure_saturation();

  bool fixed_steps_;
  Source source_;
  Workspace workspace_;
  Path last_scene_ = last_scene_path();
  UndoHistory<Document> history_;
  std::optional<Setup> committed_;  // Saves a steady frame from making a snapshot.
  Saturations saturations_{};
  std::optional<Settings> saturations_of_;
  Clock::time_point saturations_at_;
  Clock::time_point last_scroll_, last_step_ = Clock::now();
  bool held_ = false;  // Paused for a save, and not by the user.
  bool paused_ = false, stepping_ = false, fitting_ = false, recording_failed_ = false;
  std::list<std::future<Path>> screenshots_;
};

}  // namespace spindrift::ui
