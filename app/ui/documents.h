// The scene that the user is editing: its file, its history, and those set aside for it.
#pragma once

#include "core/clock.h"
#include "io/formats.h"
#include "lab/lab.h"
#include "lab/workspace.h"
#include "params/undo.h"

namespace spindrift::ui {

class Controls;

class Documents : NonMovable {
 public:
  // `name` is the preset or file that the lab's settings came from.
  Documents(Controls& controls, const std::string& name);

  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] const Settings& settings() const { return lab_.wanted().settings; }
  [[nodiscard]] Document document() const { return {source_, settings(), lab_.wanted().reduction}; }
  [[nodiscard]] const Workspace& workspace() const { return workspace_; }

  void navigate(const Gesture& gesture);
  // Sets a parameter, by its index. A size that was reduced is exact from then on.
  void edit(std::size_t index, const Value& value);
  void open_preset(const Preset& preset);
  void show_scene(const SimulationType& type);
  // One of the workspace's.
  void return_to(Document document);
  void reopen_last_scene();
  // A scene, a kernel, or data for a scene.
  void open_file(const Path& path);
  void choose_file_to_open();
  void choose_file_to_save();

  // Call when the mouse is at rest, so that a whole drag is one step of undo.
  void settle();
  [[nodiscard]] bool can_undo() const { return history_.can_undo(); }
  [[nodiscard]] bool can_redo() const { return history_.can_redo(); }
  void undo();
  void redo();

  // Call whenever the lab may have withdrawn a request, before the panels are next drawn.
  void follow_lab(bool refused);
  // Call last. It keeps what is unsaved. A timed run leaves the last scene alone.
  void finish(bool timed, bool asked_to_save);

 private:
  void open_data(const DataFormat& format, const Path& path);
  void emit_from(const Path& path);
  [[nodiscard]] Document document_from_here() const;
  [[nodiscard]] Document snapshot() const;
  void commit();
  // `open` first sets aside the document that is on screen.
  void open(Document next);
  void show(Document next);
  void restore(const Document& snapshot);
  void save_file(const Path& path);

  Controls& controls_;
  Lab& lab_;
  Source source_;
  Workspace workspace_;
  Path last_scene_ = last_scene_path();
  UndoHistory<Document> history_;
  std::optional<Setup> committed_;  // Saves a steady frame from making a snapshot.
  Clock::time_point last_scroll_;
};

}  // namespace spindrift::ui
