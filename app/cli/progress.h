// A progress bar on standard error, if that is a terminal.
#pragma once

namespace spindrift::cli {

// It is erased once `done` is 1. Returns false after Ctrl-C.
bool show_progress(double done);

}  // namespace spindrift::cli
