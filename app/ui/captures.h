// Recordings of frame timings, and screenshots.
#pragma once

#include <future>
#include <list>

#include "core/files.h"

namespace spindrift::ui {

class Controls;

class Captures {
 public:
  explicit Captures(Controls& controls) : controls_(controls) {}

  void toggle_recording();
  void take_screenshot();
  // Reports what has finished or failed in the meantime.
  void after_frame();
  // Call last. Returns whether every recording is whole.
  bool finish();

 private:
  Controls& controls_;
  bool recording_failed_ = false;
  std::list<std::future<Path>> screenshots_;
};

}  // namespace spindrift::ui
