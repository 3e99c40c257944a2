// The JSON file beside a recording: the hardware, drivers, version and parameters behind it.
#pragma once

#include "core/files.h"
#include "lab/lab.h"

namespace spindrift {

class Metadata {
 public:
  Metadata() = default;
  // Describes the lab as it is now; later changes are in the recording's `event` column.
  Metadata(Path path, const Lab& lab, std::optional<bool> vsync);

  // Returns whether the backend is new to this recording.
  bool add_backend(const BackendInfo& backend);
  void write() const;

 private:
  Path path_;
  std::string at_start_;  // As JSON.
  std::vector<BackendInfo> backends_;
};

}  // namespace spindrift
