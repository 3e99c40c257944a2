// Copies of scenes that outlast the program, as when a driver's compiler takes it down.
#pragma once

#include "core/files.h"
#include "params/settings.h"

namespace spindrift {

// A file of this process's own, which goes when the process ends in good order.
class Autosave : NonMovable {
 public:
  // `name` tells it from the process's others.
  explicit Autosave(std::string_view name = "running");
  ~Autosave();

  // Returns whether it could. Failing to is no reason to stop.
  [[nodiscard]] bool save(const Settings& settings) const noexcept;
  // Leaves the file for `recover`.
  void keep() { path_.clear(); }

  // Gives the files that other processes have left a lasting name, and returns those, oldest first.
  // Call it before making any.
  static std::vector<Path> recover();

 private:
  Path path_;  // Empty if there is nowhere to keep it.
};

// Where the scene that was last closed is kept, whether the user saved it or not.
Path last_scene_path();
void keep_as_last_scene(const Settings& settings);

}  // namespace spindrift
