// A copy of the scene that outlasts a crash, as when a driver's compiler takes the program down.
#pragma once

#include "core/files.h"
#include "params/settings.h"

namespace spindrift {

// Each running program has its own file, and removes it when it ends in good order.
class Autosave : Pinned {
 public:
  Autosave();
  ~Autosave();

  // Returns whether it could. Failing to is no reason to stop.
  [[nodiscard]] bool save(const Settings& settings) const noexcept;

  // Gives the files of programs that crashed a lasting name, and returns those names.
  static std::vector<Path> recover();

 private:
  Path path_;  // Empty if there is nowhere to keep it.
};

}  // namespace spindrift
