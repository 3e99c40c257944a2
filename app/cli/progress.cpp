#include "cli/progress.h"

#include "core/format.h"
#include "core/system.h"

namespace spindrift::cli {

bool show_progress(double done) {
  if (stderr_is_terminal()) {
    constexpr int width = 40;
    const std::string bar(static_cast<std::size_t>(done * width), '#');
    print_message("\r[{:<{}}] {:3.0f}%", bar, width, done * 100);
    if (done == 1 || interrupted()) print_message("\r{:{}}\r", "", width + 7);
  }
  return !interrupted();
}

}  // namespace spindrift::cli
