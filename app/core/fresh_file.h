// Names for new files that two running programs cannot both take.
#pragma once

#include "core/files.h"

namespace spindrift {

// A `fresh_path`, made into an empty file in the same act that finds it free. If none can be made,
// that is left for its writer to report.
Path claim_fresh_path(std::string_view extension, const Path& folder = {});

}  // namespace spindrift
