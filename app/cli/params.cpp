#include "cli/commands.h"
#include "core/format.h"
#include "params/scene_file.h"

namespace spindrift::cli {

void params(const Options& options) {
  print_result("{}", format_scene(options.load(options.scene_name())));
}

}  // namespace spindrift::cli
