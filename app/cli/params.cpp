#include <fmt/format.h>

#include "cli/commands.h"
#include "params/scene_file.h"

namespace spindrift::cli {

void params(const Options& options) {
  fmt::print("{}", format_scene(options.load(*options.scene)));
}

}  // namespace spindrift::cli
