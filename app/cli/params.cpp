#include <fmt/format.h>

#include "cli/commands.h"
#include "params/scene_file.h"
#include "scenes/catalog.h"

namespace spindrift::cli {

void params(const Options& options) {
  fmt::print("{}", format_scene(options.adjusted(load_scene(*options.scene))));
}

}  // namespace spindrift::cli
